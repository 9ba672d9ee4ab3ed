import type { Fault } from './health.ts';

export function headlineOf({ part, rig }: Fault): string {
  const headlines: Record<Fault['part'], string> = {
    camera: `Rig ${rig} cannot see.`,
    gantry: `Rig ${rig} cannot move.`,
    calibration: `The calibration of rig ${rig} failed.`,
    bridge: 'A bridge was lost.',
    service: 'A service was lost.',
    broker: 'The bus is down.',
  };
  return headlines[part];
}

export const narrateFault = (fault: Fault): string => `${headlineOf(fault)} ${fault.message}`;
