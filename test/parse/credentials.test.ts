import { generateKeyPairSync } from 'node:crypto';
import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import { expect, test } from 'vitest';
import { findSecrets } from '../../src/parse/credentials.ts';

/** Made here, so that this file holds nothing that a scanner would take for a credential. */
const noise = (length, alphabet = 'aB3cD4eF5gH6iJ7kL8mN9oP2qR1sT0uV') =>
  Array.from({ length }, (_, index) => alphabet[(index * 7) % alphabet.length]).join('');
const { privateKey } = generateKeyPairSync('rsa', {
  modulusLength: 1024,
  privateKeyEncoding: { type: 'pkcs1', format: 'pem' },
  publicKeyEncoding: { type: 'pkcs1', format: 'pem' },
});
const serviceAccount = JSON.stringify({ email: 'ci@orchard.net', secretKey: noise(120), signInAddress: 'orchard' });

const SAMPLES = {
  aws: [`AKIA${noise(16, 'B3D4F5H6J7L2N')}`, `AWS_SECRET_ACCESS_KEY=${noise(40)}`, `secretAccessKey: ${noise(40)}`],
  privatekey: [privateKey],
  npm: [`npm_${noise(36)}`],
  basicauth: [`https://app:${noise(12)}@orchard.net/`],
  slack: [
    `xoxb-${noise(12, '1234567890')}-${noise(24)}`,
    `https://hooks.slack.com/services/T0${noise(8)}/B0${noise(8)}/${noise(24)}`,
  ],
  sendgrid: [`SG.${noise(22)}.${noise(43)}`],
  shopify: [`shpat_${noise(32, '0123456789abcdef')}`],
  github: [`ghp_${noise(36)}`, `github_pat_${noise(22)}_${noise(59)}`],
  openai: [`sk-${noise(20)}T3BlbkFJ${noise(20)}`],
  anthropic: [`sk-ant-api03-${noise(93)}AA`],
  linear: [`lin_api_${noise(40)}`],
  '1password': [`ops_${Buffer.from(serviceAccount).toString('base64')}`],
  'database-connection-string': [`postgres://app:${noise(12)}@db.orchard.net/trees`],
};

test('every scanner of the preset has a sample, so a new one cannot be shut out by the search for telltales', () => {
  const ids = rules.map(({ meta }) => meta.id.replace('@secretlint/secretlint-rule-', ''));
  expect(ids.filter((id) => !(id in SAMPLES))).toEqual(['gcp', 'filter-comments']);
});

test.for(Object.entries(SAMPLES))('the samples of %s are found', ([, samples]) => {
  for (const sample of samples) expect(findSecrets(`Deploy with\n${sample}\n`), sample).not.toEqual([]);
});

test("an AWS account's number is no secret", () => {
  expect(findSecrets('ACCESS_KEY is unset.\nCDK_DEFAULT_ACCOUNT=123456789013\n')).toEqual([]);
});
