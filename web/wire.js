// Writes wire.d.ts from docs/schema. With --check, fails if the file is stale or a schema does not load.

import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { compile } from 'json-schema-to-typescript';

const TYPES = new URL('wire.d.ts', import.meta.url);
const checking = process.argv.includes('--check');

/** The library reads an older draft, which has no `prefixItems` and loses a `$ref` with `properties` beside it. */
function inOlderDraft(key, value) {
  if (value?.prefixItems) return { ...value, items: value.prefixItems };
  if (!value?.$ref || !value.properties) return value;
  const { $ref, ...rest } = value;
  return { allOf: [{ $ref }, rest] };
}

const definitions = {};
for (const name of ['Message', 'Request']) {
  const text = readFileSync(new URL(`../docs/schema/${name.toLowerCase()}.json`, import.meta.url), 'utf8');
  // Ajv's defaults are what a bot's author will try first.
  if (checking) new Ajv2020().compile(JSON.parse(text));
  const { $defs, ...root } = JSON.parse(text, inOlderDraft);
  Object.assign(definitions, $defs, { [name]: { ...root, title: name } });
}

const types = await compile(
  { anyOf: [{ $ref: '#/$defs/Message' }, { $ref: '#/$defs/Request' }], $defs: definitions },
  'Line',
  {
    additionalProperties: false,
    bannerComment: '// Generated from docs/schema by `npm run wire`.',
    style: { printWidth: 120, singleQuote: true },
  },
);

if (checking) assert(readFileSync(TYPES, 'utf8') === types, 'wire.d.ts is stale: npm run wire');
else writeFileSync(TYPES, types);
