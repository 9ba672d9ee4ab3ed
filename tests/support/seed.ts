import fc from 'fast-check';

// The same cases on every run; FAST_CHECK_SEED tries others.
fc.configureGlobal({ seed: Number(process.env.FAST_CHECK_SEED ?? 1) });
// And the same deals, in every simulator that a test starts.
process.env.TABLEHAND_SIM_SEED ??= '1';
