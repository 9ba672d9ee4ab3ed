// Holds the virtual firmwares to recordings of the real ones, in which ">" is the host, "<" the firmware and "#" a note.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Mechanics } from '../../lib/simulation/mechanics.ts';
import { sleep } from '../../lib/work/waiting.ts';
import { failureOf, isSingleByte, PUMP, soon, STOP, VIRTUAL, virtualMachine } from '../support/machines.ts';

const FOLDER = process.env.TABLEHAND_TEST_TRANSCRIPTS;
if (!FOLDER)
  throw new Error('TABLEHAND_TEST_TRANSCRIPTS must name the folder of this data, which is not in the repository.');
/** Without the heading. */
const linesIn = (name) =>
  readFileSync(join(FOLDER, `${name}.txt`), 'utf8')
    .split('\n')
    .slice(1);

/** The machines that were recorded. */
const CONFIG = {
  marlin: { xMm: 200, yMm: 200, zMm: 200 },
  grbl: { 1: 25, 20: 0, 22: 0, 110: 500, 111: 500, 112: 500, 120: 10, 121: 10, 122: 10, 130: 200, 131: 200, 132: 200 },
};
const LIMITS_ON = { ...CONFIG.grbl, 20: 1, 22: 1 };
const marlinAt = (place) => [`G1 ${place} F600000`, 'M400', 'G1 F1200'];
const grblAt = (xMm) => [`G1 X${xMm} Y-5 F600000`, 'G4 P0', 'F600'];

/**
 * `before` brings the machine to where the recording begins, and `pending` is then still unanswered. `stops` means
 * that it is stopped at no exact moment, so positions are not compared.
 */
const REPLAYED = {
  'grbl-boot': { boots: true },
  'grbl-enable-limits': {},
  'grbl-errors': {},
  // The virtual machine has no inertia, so it does not still run just after a hold.
  'grbl-feed-hold': { before: [...grblAt(-20), 'S1000'], reword: [/^< <Run.*A:F>/, '< <Hold:0|MPos:0,0,0|FS:0,0>'] },
  'grbl-hold-then-reset': { before: [...grblAt(-50), 'M8'], stops: true },
  'grbl-homing': { boots: true, config: LIMITS_ON },
  'grbl-info': {},
  'grbl-move-sync': {},
  'grbl-soft-limit': { config: LIMITS_ON, before: ['$H'] },
  'grbl-soft-reset': { before: grblAt(-41), stops: true },
  'grbl-spindle-coolant': { before: grblAt(-20) },
  'marlin-boot': { boots: true },
  'marlin-busy': { before: marlinAt('X50') },
  'marlin-duplicate-line': { before: [...marlinAt('X10 Y20'), 'M110 N8'] },
  'marlin-g28': {},
  'marlin-g4': { before: marlinAt('X200') },
  'marlin-idle-timeout': { before: ['G28', ...marlinAt('X180')] },
  'marlin-line-numbers': { before: marlinAt('Y20') },
  'marlin-lost-line-prefix': { before: marlinAt('Y20') },
  'marlin-m106-m107': { before: marlinAt('X200') },
  'marlin-m112': { before: ['M106 S255', 'G4 P300', 'G1 X50 F600'], pending: 'M400' },
  'marlin-m112-queue-full': {},
  'marlin-m115': {},
  'marlin-m410': { stops: true },
  'marlin-move-m400-m114': {},
  'marlin-resend-checksum': { before: [...marlinAt('Y20'), 'M110 N3'] },
  'marlin-resend-skipped-line': { before: [...marlinAt('X10 Y20'), 'M110 N6'] },
  'marlin-soft-endstop': { before: ['G28'] },
  'marlin-unhomed-move': {},
  'marlin-unknown-command': { before: marlinAt('Y20') },
};

const NO_PARSER = 'The virtual Marlin is the harder case: it has no emergency parser, and a plain ok.';
const NOT_REPLAYED = {
  'grbl-first-boot': 'The virtual Grbl has no EEPROM to be blank.',
  'marlin-advanced-ok': NO_PARSER,
  'marlin-homing-failed': 'The virtual switches never fail.',
  'marlin-m112-queue-full-eparser': NO_PARSER,
  'marlin-m410-eparser': NO_PARSER,
};

/** Recorded, but neither sent by a driver nor known to the virtual firmwares. */
const NOT_SIMULATED = ['M119', '$#', '$'];

/** Sent, though no recording has them. */
const NOT_RECORDED = {
  marlin: {
    M118: 'Marks where the answers to a stop end. The driver suite has run it on real Marlin.',
    M27: "Asks whether it is printing; the recorded build has no card, so it follows Marlin's source.",
    M280: "A profile's servo command; the recorded build has no servos, so it follows Marlin's source.",
    M503: "Asks for Z's limits, which the recording of a boot lists in the same form.",
  },
  grbl: {
    G53: 'Machine coordinates. The driver suite has run it on real Grbl.',
    G94: 'Feed rates in mm a minute, the default. The driver suite has run it on real Grbl.',
    M115: 'The probe, which Grbl refuses as it does M114. The driver suite has run it on real Grbl.',
  },
};

/** Of such listings the virtual firmwares give a part. */
const LISTING = /^Cap:|^\$\d+=/;
const BOOT_CHATTER = /^echo:(?!Unknown|M112|busy)|^PowerUp|Initialized$|^$/;
const BUSY = /^echo:busy/;

/** Without what differs from build to build, or from moment to moment. */
function essence(lines, stops) {
  return lines
    .filter((line) => ![LISTING, BOOT_CHATTER, BUSY].some((pattern) => pattern.test(line)))
    .map((line) => line.replace(/^(FIRMWARE_NAME:\S+ \S+).*/, '$1').replace(/\|(WCO|Ov|A):[^|>]*/g, ''))
    .map((line) =>
      /^ok T:|^<(Run|Hold)/.test(line) || (stops && /^X:|^</.test(line))
        ? line.replace(/(?<!Hold:)-?[\d.]+/g, '#')
        : line,
    );
}

/** The host's lines, each with the answers and notes that follow it. The first has no command. */
function exchangesIn(lines) {
  const exchanges = [{ events: [] }];
  for (const line of lines) {
    if (line.startsWith('>')) exchanges.push({ command: line.slice(2), events: [] });
    else if (line) exchanges.at(-1).events.push(line);
  }
  return exchanges.filter(({ command }) => !NOT_SIMULATED.includes(command));
}

const bytesOf = (command) => {
  const text = command.replace('<0x18>', '\x18');
  return isSingleByte(text) ? text : `${text.replace('<CR><LF>', '\r')}\n`;
};

test('every recording is replayed, or left out for a reason', () => {
  const recorded = readdirSync(FOLDER).map((file) => file.replace('.txt', ''));
  expect(Object.keys({ ...REPLAYED, ...NOT_REPLAYED }).sort()).toEqual(recorded.sort());
});

test.concurrent.for(Object.keys(REPLAYED))('%s', async (name, { expect, onTestFinished }) => {
  const family = name.split('-')[0];
  const { boots, before = [], pending, stops, config = CONFIG[family], reword = [/^$/, ''] } = REPLAYED[name];
  const mechanics = new Mechanics(1, () => {});
  const nearSwitches = family === 'grbl' ? { xMm: 200, yMm: 200, zMm: 220 } : { xMm: 20, yMm: 20, zMm: 10 };
  await mechanics.travel(nearSwitches, 1e6, new AbortController().signal);
  const said = [];
  let saidAt;
  const print = (line) => (said.push(line.replace('\r', '')), (saidAt = performance.now()));
  const firmware = new VIRTUAL[family](mechanics, print, config);
  onTestFinished(() => firmware.powerOff());
  for (const command of before) {
    said.length = 0;
    firmware.receive(`${command}\n`);
    await soon(() => expect(said).toContain('ok'));
  }
  if (pending) firmware.receive(`${pending}\n`);
  if (!boots) said.length = 0;

  const recorded = [];
  const agrees = () => expect(essence(said, stops)).toEqual(essence(recorded, stops));
  for (const { command, events } of exchangesIn(linesIn(name).map((line) => line.replace(...reword)))) {
    const sentAt = performance.now();
    if (command !== undefined) firmware.receive(bytesOf(command));
    await new Promise(setImmediate);
    const saidAtOnce = said.length;
    let pinsAtMs = 0;
    for (const event of events) {
      if (event.startsWith('<')) {
        recorded.push(event.slice(2));
        continue;
      }
      await soon(agrees);
      if (event.startsWith('# no reply')) await sleep(300).then(agrees);

      // Homing takes as long as the way is. Other waits are compared roughly, as the virtual machine has no ramps.
      const tookMs = Number(/^# (?:reply took|first ok after|halt reported after) (\d+) ms/.exec(event)?.[1]);
      if (tookMs < 50) expect(said, `"${command}" is answered at once`).toHaveLength(saidAtOnce);
      if (tookMs > 400 && command !== 'G28') expect(saidAt - sentAt, `"${command}" blocks`).toBeGreaterThan(tookMs / 2);

      const [, when, fan, motor] = /^# simulated pins(.*):.* fan=(\d+) xon=(\d)/.exec(event) ?? [];
      if (fan === undefined) continue;
      const [, amount, unit] = /([\d.]+) (m?s) /.exec(when) ?? [];
      const laterMs = amount ? amount * (unit === 's' ? 1000 : 1) : when ? 300 : 0;
      await sleep(laterMs - pinsAtMs);
      pinsAtMs = laterMs;
      expect(mechanics.outputs.pump * 255, event).toBe(Number(fan));
      if (amount) expect(Number(performance.now() < mechanics.outputs.motorsOffAt), event).toBe(Number(motor));
    }
    await soon(agrees);
  }
  await sleep(100).then(agrees);
  expect(recorded).toEqual(expect.arrayContaining(said.filter((line) => LISTING.test(line))));
  if (name === 'marlin-busy')
    expect(said.filter((line) => BUSY.test(line))).toContain(recorded.find((line) => BUSY.test(line)));
});

describe.for(['marlin', 'grbl'])('the %s driver', (family) => {
  const commandsIn = (line) =>
    isSingleByte(line) || line.startsWith('$') ? [line] : (line.match(/\b[GM]\d+/g) ?? [line]);

  test('sends only commands that a recording covers, or that are listed with a reason', async (context) => {
    const machine = await virtualMachine(context, family);
    const gantry = await machine.connect({ timing: { heartbeatMs: 50 } });
    await gantry.lift(1, 20);
    for (const axes of ['xy', 'z']) await gantry.home(axes);
    const offset = { xMm: family === 'grbl' ? -100 : 100 };
    await gantry.moveTo(offset, 100);
    await gantry.perform([PUMP[family].on, family === 'grbl' ? 'M3 S90' : 'M280 P0 S90']);
    await gantry.dwell(10);
    await gantry.settle();
    await gantry.position();
    await sleep(200);
    await gantry.moveBy(offset, 0.1);
    await gantry.halt(STOP);
    await gantry.close();

    const next = await machine.connect();
    machine.cable.toMachine = (line) => (/G28|\$H/.test(line) ? (void failureOf(next.halt(STOP)), line) : line);
    expect(await failureOf(next.home('xy'))).toBe(STOP);
    await next.close();
    if (family === 'marlin') await soon(() => expect(machine.sent).toContain('M112'));

    const recorded = Object.keys(REPLAYED)
      .filter((name) => name.startsWith(family))
      .flatMap((name) => exchangesIn(linesIn(name)).slice(1))
      .flatMap(({ command }) => commandsIn(command.replace('<0x18>', '\x18')));
    const uncovered = new Set(
      machine
        .commands()
        .flatMap(commandsIn)
        .filter((command) => !recorded.includes(command)),
    );
    expect([...uncovered].sort()).toEqual(Object.keys(NOT_RECORDED[family]));
  });
});
