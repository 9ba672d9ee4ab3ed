// Compose's `devices:` makes a new device file with the numbers of the host's. Making one needs root.
import { execFileSync } from 'node:child_process';
import { rmSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { drive, virtualMachine } from '../support/machines.ts';

test("Klipper's virtual serial port, passed into a container, is refused with the way through Moonraker", async (context) => {
  const { address } = await virtualMachine(context, 'klipper');
  const { rdev } = statSync(address);
  const passed = `${address}-passed`;
  execFileSync('mknod', [passed, 'c', String((rdev >> 8) & 0xfff), String((rdev & 0xff) | ((rdev >> 12) & 0xfff00))]);
  context.onTestFinished(() => rmSync(passed));
  await expect(drive(context, passed)).rejects.toThrow('Moonraker');
});
