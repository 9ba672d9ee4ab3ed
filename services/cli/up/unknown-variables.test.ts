import { expect, test } from 'vitest';
import { unknownVariables } from './unknown-variables.ts';

test("a misspelt variable is found among the settings of any service, and among other programs' variables", () => {
  const names = ['DATADIR', 'DATA_DIR', 'NATS_URL', 'SIM_SPEED', 'DISK_RESERVE_MB', 'CACHE_DIR', 'GUEST_PROT'];
  const environment = { HOME: '/', ...Object.fromEntries(names.map((name) => [`TABLEHAND_${name}`, '1'])) };
  expect(unknownVariables(environment)).toEqual(['TABLEHAND_DATADIR', 'TABLEHAND_GUEST_PROT']);
});
