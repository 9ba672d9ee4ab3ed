// Firmwares that printers are sold with, as the virtual Marlin 2.1 with what their sources do otherwise.
import { sleep } from '../../lib/work/waiting.ts';
import { VirtualMarlin } from '../../services/simulator/machine/virtual-marlin.ts';

const codeOf = (command) => /^[GM]\d+/.exec(command)?.[0];

/** Reads M410 as it reads any other line, and answers it with a plain ok. */
export class MarlinWithoutQuickStop extends VirtualMarlin {
  stopAsRead() {
    this.slots.push('M410');
  }

  async quickStop() {}
}

/** Answers every line, and obeys no stop. */
export class DeafMarlin extends MarlinWithoutQuickStop {
  kill() {}
}

/** Obeys M410, but from then on its answer to a question never ends, as if it were too slow. */
export class MarlinThatNeverConfirms extends VirtualMarlin {
  quickStop() {
    this.hasStopped ||= this.planner.isMoving;
    return super.quickStop();
  }

  execute(command) {
    return this.hasStopped && /^M11[58]/.test(command) ? new Promise(() => {}) : super.execute(command);
  }
}

/** Prusa-Firmware 3.14: Marlin_main.cpp, cmdqueue.cpp and cardreader.cpp. */
export class Prusa extends MarlinWithoutQuickStop {
  /** While a command blocks, manage_inactivity() reads on only if fewer than three are stored. */
  fillSlots() {
    const unread = this.unread.splice(Math.max(0, 3 - this.slots.length));
    super.fillSlots();
    this.unread.push(...unread);
  }

  async execute(command) {
    const { bytes, isPaused } = this.otherWork;
    switch (codeOf(command)) {
      case 'M27':
        if (isPaused) return this.say('SD print paused');
        return bytes ? this.say('cube.gcode', `SD printing byte ${bytes.join('/')}`, '0:7') : super.execute(command);
      case 'M105':
        return `${await super.execute(command)} P:41.2 A:52.0`;
      case 'M115':
        return this.say(
          'FIRMWARE_NAME:Prusa-Firmware 3.14.0+8066_0c9bf5d4 based on Marlin FIRMWARE_URL:https://github.com/prusa3d/Prusa-Firmware PROTOCOL_VERSION:1.0',
          'Cap:AUTOREPORT_TEMP:1',
        );
      case 'M211':
      case 'M410':
        return this.say(`Unknown M code: ${command}`);
      default:
        return super.execute(command);
    }
  }

  /** Interrupts go off first, so no step follows. Then it restarts. */
  kill() {
    this.planner.quickStop();
    this.say('Error:Printer halted. kill() called!');
    restart(this);
  }
}

/** Marlin 1.1.6 as Creality ships it for the Ender-3: Marlin_main.cpp, stepper.cpp, cardreader.cpp and language.h. */
export class Creality extends VirtualMarlin {
  dropsMovesUntil = 0;

  stopAsRead() {
    void this.quickStop();
    this.slots.push('M410');
  }

  /** It does not block. For 5000 ticks at 10 kHz every move is thrown away, and then the motors are released. */
  async quickStop() {
    this.planner.quickStop();
    const ms = 500 / this.mechanics.speedUp;
    this.dropsMovesUntil = performance.now() + ms;
    void sleep(ms).then(() => {
      this.say('echo:enqueueing "M84 X Y Z E"');
      this.planner.releaseMotorsAfter(0);
    });
    await this.planner.drain();
  }

  async execute(command) {
    switch (codeOf(command)) {
      case 'G1':
        return performance.now() < this.dropsMovesUntil ? undefined : super.execute(command);
      case 'M27':
        return this.say(`TF printing byte ${(this.otherWork.bytes ?? [0, 0]).join('/')}`);
      case 'M114':
        return this.planner.drain().then(() => super.execute(command));
      case 'M115':
        return this.say(
          'FIRMWARE_NAME:Marlin Creality 3D PROTOCOL_VERSION:1.0',
          'Cap:Z_PROBE:0',
          'Cap:EMERGENCY_PARSER:0',
        );
      default:
        return super.execute(command);
    }
  }

  /** An unknown G or M code gets a plain ok. */
  say(...lines) {
    super.say(...lines.filter((line) => !/Unknown command: "[GM]/.test(line)));
  }
}

/** Prusa-Firmware-Buddy 6.3, on the MINI: planner.cpp, motion.cpp, Marlin.cpp, M115.cpp and M999.cpp. */
export class PrusaMini extends VirtualMarlin {
  stopAsRead() {
    void this.quickStop();
    this.slots.push('M410');
  }

  /** Only the printer's own panel ever lets moves into the queue again. */
  async quickStop() {
    this.isDraining = true;
    this.planner.quickStop();
    await this.planner.drain();
  }

  async execute(command) {
    switch (codeOf(command)) {
      case 'G1':
        await this.planner.room();
        return this.isDraining ? undefined : super.execute(command);
      case 'M115':
        return this.say(
          'FIRMWARE_NAME:Prusa-Firmware-Buddy 6.3.0+10073 (Github) PROTOCOL_VERSION:1.0 MACHINE_TYPE:Prusa-MINI',
          'Cap:Z_PROBE:1',
          'Cap:EMERGENCY_PARSER:0',
        );
      case 'M999':
        return restart(this);
      default:
        return super.execute(command);
    }
  }

  async home(axes) {
    for (const axis of axes) if (!this.isDraining) await this.planner.home(axis);
  }

  /** It says nothing. */
  kill() {
    this.planner.quickStop();
    this.isHalted = true;
  }
}

/** Whoever holds the cable boots the next firmware. */
function restart(firmware) {
  firmware.isHalted = true;
  firmware.mechanics.outputs.pump = 0;
  firmware.onRestart?.();
}

/** A maker's build, under a name of its own, whose M114 has one decimal. */
export class RenamedMarlin extends VirtualMarlin {
  say(...lines) {
    const short = (line) => line.replace(/-?\d+\.\d\d\b/g, (mm) => Number(mm).toFixed(1));
    super.say(...lines.map((line) => (line.startsWith('X:') ? short(line) : line.replace(/Marlin \S+/, 'Maker V1.2'))));
  }
}
