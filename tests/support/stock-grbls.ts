// Grbl's relatives, as the virtual Grbl 1.1 with what their sources do otherwise.
import { VirtualGrbl } from '../../services/simulator/machine/virtual-grbl.ts';

/** Rewords what 1.1 says. A line that becomes empty is not said. */
const reworded = (lines, changes) =>
  lines.flatMap((line) => {
    const changed = changes.reduce((text, [pattern, words]) => text.replace(pattern, words), line);
    return changed || !line ? changed.split('\n') : [];
  });

const WORDS_OF_09 = [
  [/^Grbl 1.1h/, 'Grbl 0.9i'],
  [/^\[VER:1.1h.20190830/, '[0.9i.20150620'],
  [/^\[OPT:.*|^\$3\d=.*/, ''],
  [/^\$\d+=.*/, '$& (its name, and unit)'],
  [/^\[MSG:/, '['],
  [/^<(\w+)(?::\d)?\|([^|]+).*/, '<$1,$2>'],
  [/^error:5$/, 'error: Setting disabled'],
  [/^error:9$/, 'error: Alarm lock'],
  [/^error:20$/, 'error: Unsupported command'],
  [/^error:(\d+)$/, 'error: Invalid gcode ID:$1'],
  [/^ALARM:2$/, 'ALARM: Soft limit'],
  [/^ALARM:3$/, 'ALARM: Abort during cycle'],
  [/^ALARM:6$/, 'ALARM: Homing fail'],
];

/** The servo fork of 0.9i that plotter kits run: report.c. Its "Hold" does not say whether it still brakes. */
export class Grbl09 extends VirtualGrbl {
  say(...lines) {
    super.say(...reworded(lines, WORDS_OF_09));
  }
}

const WORDS_OF_HAL = [
  [/^Grbl 1.1h.*/, "GrblHAL 1.1f ['$' or '$HELP' for help]"],
  [/^\[MSG:'\$H.*/, 'ALARM:11\n[MSG:Homing cycle required]'],
  [/^\[VER:1.1h.20190830/, '[VER:1.1f.20260817'],
  [/^\[OPT:.*/, '$&\n[FIRMWARE:grblHAL]'],
];

/** grblHAL with `$22=5`, which only homing unlocks: protocol.c, system.c and report.c. */
export class GrblHal extends VirtualGrbl {
  constructor(mechanics, print, settings) {
    super(mechanics, print, { 22: 5, 33: 5000, ...settings });
  }

  /** After an error, G-code gets the same answer up to an empty line or a `$` command. */
  async execute(line) {
    if (this.lastError && /^[^$]/.test(line)) return this.lastError;
    return (this.lastError = line === '$X' && this.state === 'alarm' ? 46 : await super.execute(line));
  }

  greet() {
    this.lastError = undefined;
    super.greet();
  }

  say(...lines) {
    super.say(...reworded(lines, WORDS_OF_HAL));
  }
}

const WORDS_OF_FLUID = [
  [/^Grbl 1.1h.*/, "Grbl 4.0 [FluidNC v4.0.4 (esp32-wifi) '$' for help]"],
  [/^\[VER:1.1h.20190830/, '[VER:4.0 FluidNC v4.0.4 (esp32-wifi) '],
  [/^\$(1|27)=.*/, ''],
  [/^error:\d+/, '$&\n[MSG:ERR: What the code means]'],
  [/^ALARM:\d+/, '[MSG:INFO: ALARM: Its name]\n$&'],
];

/** FluidNC 4: Report.cpp, Channel.cpp and SettingsDefinitions.cpp. It lists few of Grbl's settings. */
export class FluidNc extends VirtualGrbl {
  say(...lines) {
    super.say(...reworded(lines, WORDS_OF_FLUID));
  }
}
