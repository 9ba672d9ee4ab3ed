import { createRequire } from 'node:module';
import { Failure, messageOf } from '../../../contracts/messages/failure.ts';
import { shippedFile } from '../../../lib/system/installation.ts';
import type { Pins } from './pins.ts';

// What is used of node-libgpiod, which is optional and so cannot be imported for its types.
interface Line {
  requestOutputMode(consumer: string, level: number): void;
  requestInputModeFlags(consumer: string, flags: number): void;
  setValue(level: number): void;
  getValue(): number;
}
interface Chip {
  getLine(offset: number): Line;
}
interface Binding {
  Chip: new (label: string) => Chip;
  Line: { RequestFlags: { BIAS_PULL_UP: number } };
}

const BINDING = 'node-libgpiod';
const CONSUMER = 'tablehand';
/** The header of a Pi 5, of a Pi 4, and of those before. Their numbers change from kernel to kernel. */
const HEADER_LABELS = ['pinctrl-rp1', 'pinctrl-bcm2711', 'pinctrl-bcm2835'];

/** The binding frees a line, or a chip with all its lines, as soon as its object is collected. */
const keptAlive: object[] = [];

/** The lines stay claimed until this process ends. */
export function openPins(label: string | undefined): Pins {
  const binding = loadBinding();
  const chip = openChip(binding, label === undefined ? HEADER_LABELS : [label]);
  keptAlive.push(chip);

  function claim(pin: number, request: (line: Line) => void): Line {
    try {
      const line = chip.getLine(pin);
      keptAlive.push(line);
      request(line);
      return line;
    } catch (error) {
      throw new Failure(
        'gantry-fault',
        `GPIO ${pin} cannot be claimed (${messageOf(error)}); check that the profile names it once, and see "gpioinfo" for who has it.`,
      );
    }
  }

  return {
    outputs(pins) {
      const lines = pins.map((pin) => claim(pin, (line) => line.requestOutputMode(CONSUMER, 0)));
      return (levels) => lines.forEach((line, index) => line.setValue(Number(levels[index])));
    },
    input(pin) {
      const line = claim(pin, (it) => it.requestInputModeFlags(CONSUMER, binding.Line.RequestFlags.BIAS_PULL_UP));
      return () => line.getValue() === 1;
    },
  };
}

function loadBinding(): Binding {
  try {
    return createRequire(import.meta.url)(BINDING) as Binding;
  } catch {
    throw new Failure(
      'missing-software',
      `${BINDING} is not installed or not built; on Debian 12, run "sudo apt install libgpiod-dev build-essential", then "npm install --ignore-scripts && npm rebuild ${BINDING}" in ${shippedFile()}.`,
    );
  }
}

function openChip({ Chip }: Binding, labels: string[]): Chip {
  for (const label of labels) {
    try {
      return new Chip(label);
    } catch {
      // A chip that may not be opened looks the same as one that is not there.
    }
  }
  throw new Failure(
    'gantry-fault',
    `No GPIO chip labelled ${labels.join(' or ')} can be opened; add this user to the group gpio, or set gantry.chip to a label that "gpiodetect" lists.`,
  );
}
