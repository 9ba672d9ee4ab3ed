// The subjects that every game shares, by who serves them. A game's own are in its folder.
export * from './vision.ts';
export * from './planner.ts';
export * from './programs.ts';
export * from './queue.ts';
export * from './tournaments.ts';
export * from './storage.ts';
export * from './rig.ts';
export * from './connecting.ts';
export * from './simulator.ts';
export * from './people.ts';
export * from './webhook.ts';
export * from './events.ts';
