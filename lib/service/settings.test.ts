import { expect, test } from 'vitest';
import { createLog } from './log.ts';
import { CommonSettings, readSettings } from './settings.ts';

test('a flag outranks a variable, and an empty variable is unset', () => {
  const environment = { TABLEHAND_LOG_LEVEL: 'error', TABLEHAND_HEALTH_PORT: '9000', TABLEHAND_NATS_URL: '' };
  expect(readSettings(CommonSettings, { logLevel: 'debug' }, environment)).toEqual({
    logLevel: 'debug',
    healthPort: 9000,
    natsUrl: 'nats://127.0.0.1:4222',
  });
});

test('every error is named as the user wrote it', () => {
  const read = () => readSettings(CommonSettings, { natsUrl: 'nats://a:b' }, { TABLEHAND_HEALTH_PORT: 'many' });
  expect(read).toThrow(/--nats-url: expected nats:.*TABLEHAND_HEALTH_PORT: /);
});

test('the log has five levels, and drops those below the lowest', () => {
  const records = [];
  const log = createLog('vision', 'warning', (record) => records.push(record));
  for (const level of ['debug', 'info', 'warning', 'error', 'critical']) log[level]('Hello.', { rig: 'sim' });
  expect(records.map(({ level }) => level)).toEqual(['warning', 'error', 'critical']);
  expect(records[0]).toEqual({ level: 'warning', service: 'vision', message: 'Hello.', rig: 'sim' });
});
