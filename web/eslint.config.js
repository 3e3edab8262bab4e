import js from '@eslint/js';
import globals from 'globals';

const markup = ['innerHTML', 'outerHTML', 'insertAdjacentHTML', 'setHTMLUnsafe'];

const moduleState = `:matches(Program, ExportNamedDeclaration) > VariableDeclaration:matches([kind='let'],
  :has(> VariableDeclarator > :matches(NewExpression, ArrayExpression[elements.length=0], ObjectExpression[properties.length=0])))`;

export default [
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'prefer-const': 'error', 'no-var': 'error' } },
  {
    files: ['page/**/*.js'],
    languageOptions: { globals: globals.browser },
    rules: {
      'no-restricted-properties': [
        'error',
        ...markup.map((property) => ({ property, message: 'Names and chat are only ever text: use el().' })),
      ],
      'no-restricted-syntax': ['error', { selector: moduleState, message: 'State lives in the store.' }],
    },
  },
  {
    files: ['page/**/*.js'],
    ignores: ['page/main.js', 'page/{app,connection}/*.js', 'page/*/{state,commands,forms}.js'],
    rules: {
      'no-restricted-imports': [
        'error',
        {
          patterns: [
            { regex: '/(state|commands|store|storage|session)\\.js$', message: 'A view only reads the state.' },
          ],
        },
      ],
    },
  },
  // Tests run in Node and hand functions to the browser.
  { files: ['test/*.js', 'wire.js'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
