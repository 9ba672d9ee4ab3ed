// Every subject of the bus, by who serves it.
export * from './subjects/vision.ts';
export * from './subjects/solver.ts';
export * from './subjects/planner.ts';
export * from './subjects/gateway.ts';
export * from './subjects/rig.ts';
export * from './subjects/simulator.ts';
export * from './subjects/events.ts';
