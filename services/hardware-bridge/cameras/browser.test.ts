import { afterEach, expect, test, vi } from 'vitest';
import { sleep } from '../../../lib/work/waiting.ts';
import { browserSource } from './browser.ts';

afterEach(() => vi.restoreAllMocks());

test('a picture that may be older than the request is passed over', async () => {
  const source = browserSource(0);
  let turn = source.offer(Buffer.from('greeting'));
  const fresh = source.fresh();
  turn = source.offer(Buffer.from('old'), turn);
  await sleep(20);
  turn = source.offer(Buffer.from('long on its way'), turn);
  await sleep(20);
  source.offer(Buffer.from('new'), turn);
  expect(String(await fresh)).toBe('new');
  source.close();
});

test('a second browser is refused until the first has fallen silent', async () => {
  const source = browserSource(0);
  await expect(source.recent()).rejects.toThrow('No browser is sending');
  const first = source.offer(Buffer.from('first'));
  expect(() => source.offer(Buffer.from('second'))).toThrow('Another browser');

  vi.spyOn(performance, 'now').mockReturnValue(performance.now() + 5000);
  source.offer(Buffer.from('second'));
  expect(() => source.offer(Buffer.from('first again'), first)).toThrow('Another browser');
});
