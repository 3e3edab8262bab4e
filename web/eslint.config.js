import js from '@eslint/js';
import globals from 'globals';

const markup = ['innerHTML', 'outerHTML', 'insertAdjacentHTML', 'setHTMLUnsafe'];

export default [
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'prefer-const': 'error', 'no-var': 'error' } },
  {
    files: ['page/*.js'],
    languageOptions: { globals: globals.browser },
    rules: {
      'no-restricted-properties': [
        'error',
        ...markup.map((property) => ({ property, message: 'Names and chat are only ever text: use el().' })),
      ],
    },
  },
  // Tests run in Node and hand functions to the browser.
  { files: ['test/*.js', 'wire.js'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
