import { LooseLab } from '../../scripts/benchmarks/labs/loose-lab.ts';

/** The simulator in disguise: on a broker of its own, so that a lab meets only its G-code port and its webcam. */
export async function outsideMachine(flags = []) {
  const world = await LooseLab.open();
  const { gcodePort, cameraPort } = await world.addSimulator('sim', flags);
  return { bus: world.operator.bus, gcodePort, cameraPort, close: () => world.close() };
}
