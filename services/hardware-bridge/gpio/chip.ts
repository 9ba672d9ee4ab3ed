// The kernel's own GPIO interface, as <linux/gpio.h> has had it since 5.10. libgpiod wraps the same calls, but its
// versions 1 and 2 have nothing in common, and each release of Raspberry Pi OS has only one of them.
import { closeSync, openSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { getSystemErrorName } from 'node:util';
import koffi from 'koffi';
import { Failure } from '../../../contracts/messages/failure.ts';
import type { Pins } from './pins.ts';

const CONSUMER = 'tablehand';
/** The header of a Pi 5, of a Pi 4, and of those before. Their numbers change from kernel to kernel. */
const HEADER_LABELS = ['pinctrl-rp1', 'pinctrl-bcm2711', 'pinctrl-bcm2835'];

const GET_CHIPINFO = 0x8044b401;
const GET_LINE = 0xc250b407;
const GET_VALUES = 0xc010b40e;
const SET_VALUES = 0xc010b40f;
const FLAG = { input: 1n << 2n, output: 1n << 3n, pullUp: 1n << 8n };

/** Where the fields lie in `gpiochip_info` and `gpio_v2_line_request`, in bytes. They are alike on every processor. */
const CHIP_INFO = { label: 32, lines: 64, size: 68 };
const LINE_REQUEST = { consumer: 256, flags: 288, count: 560, fd: 588, size: 592 };

const ioctl = koffi.load(null).func('int ioctl(int fd, unsigned long request, void *data)');

function call(fd: number, request: number, data: NodeJS.TypedArray): void {
  if ((ioctl(fd, request, data) as number) < 0) throw new Error(getSystemErrorName(-koffi.errno()));
}

/** The lines stay claimed until this process ends. */
export function openPins(label: string | undefined): Pins {
  const chip = openChip(label === undefined ? HEADER_LABELS : [label]);

  /** An output begins low. */
  function claim(pins: readonly number[], flags: bigint): number {
    const request = Buffer.alloc(LINE_REQUEST.size);
    pins.forEach((pin, index) => request.writeUInt32LE(pin, 4 * index));
    request.write(CONSUMER, LINE_REQUEST.consumer);
    request.writeBigUInt64LE(flags, LINE_REQUEST.flags);
    request.writeUInt32LE(pins.length, LINE_REQUEST.count);
    try {
      call(chip, GET_LINE, request);
    } catch (error) {
      throw new Failure(
        'gantry-fault',
        `GPIO ${pins.join(', ')} cannot be claimed (${(error as Error).message}); check that the profile names each pin once, and see "gpioinfo" for who has it.`,
      );
    }
    return request.readInt32LE(LINE_REQUEST.fd);
  }

  return {
    outputs(pins) {
      const lines = claim(pins, FLAG.output);
      const bitsAndMask = BigUint64Array.of(0n, (1n << BigInt(pins.length)) - 1n);
      return (levels) => {
        bitsAndMask[0] = BigInt(levels.reduce((bits, isHigh, index) => bits | (Number(isHigh) << index), 0));
        call(lines, SET_VALUES, bitsAndMask);
      };
    },
    input(pin) {
      const line = claim([pin], FLAG.input | FLAG.pullUp);
      const bitsAndMask = BigUint64Array.of(0n, 1n);
      return () => {
        call(line, GET_VALUES, bitsAndMask);
        return bitsAndMask[0] === 1n;
      };
    },
  };
}

function openChip(labels: string[]): number {
  // In a container, that is where the host's devices are mounted.
  const devices = process.env.TABLEHAND_DEVICES_DIR ?? '/dev';
  const found: string[] = [];
  let isDenied = false;
  for (const name of readdirSync(devices).filter((each) => /^gpiochip\d+$/.test(each))) {
    try {
      const chip = openSync(join(devices, name), 'r+');
      const info = Buffer.alloc(CHIP_INFO.size);
      call(chip, GET_CHIPINFO, info);
      const label = info.toString('utf8', CHIP_INFO.label, CHIP_INFO.lines).split('\0')[0]!;
      if (labels.includes(label)) return chip;
      closeSync(chip);
      found.push(label);
    } catch {
      isDenied = true;
    }
  }
  if (isDenied) {
    const cure = 'add this user to the group gpio, or under Compose set TABLEHAND_GPIO_MAJOR and TABLEHAND_GPIO_GROUP';
    throw new Failure('gantry-fault', `The GPIO chip cannot be opened; ${cure}.`);
  }
  const cure = found.length > 0 ? `set gantry.chip to one of ${found.join(', ')}` : 'this computer has none at all';
  throw new Failure('gantry-fault', `No GPIO chip is labelled ${labels.join(' or ')}; ${cure}.`);
}
