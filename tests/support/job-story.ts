import { expect } from 'vitest';

/** Checks that a plain subscriber was shown the whole of a solved job. */
export function expectWholeStory(subscriber, job) {
  for (const { text } of subscriber.messages)
    expect(JSON.parse(text)).toMatchObject({ v: 1, time: expect.any(String) });
  const journal = subscriber.on(new RegExp(`\\.job\\.${job}\\.`)).map(({ data }) => data);
  const entries = (type) => journal.filter((entry) => entry.type === type);

  expect(journal.map(({ type }) => type).join(' ')).toMatch(
    /^queued running (seen decided planned (acted )+)+seen decided ended$/,
  );
  expect(entries('seen')[0].scene.id).toBe(subscriber.on(/\.dealt$/).at(-1).data.id);
  expect(entries('decided')[0].decision.solution[0]).toMatch(/^[BW]+$/);
  expect(entries('ended')).toEqual([{ type: 'ended', outcome: 'solved' }]);

  const ofJob = (pattern) =>
    subscriber
      .on(pattern)
      .filter((envelope) => envelope.job === job)
      .map(({ data }) => data);
  const motions = ofJob(/\.event\.\w+\.motion$/);
  expect(motions.map(({ id }) => id)).toEqual(ofJob(/\.rpc\.rig\.\w+\.move$/).map(({ id }) => id));
  expect(motions.filter(({ purpose }) => /^tap row \d+, column \d+/.test(purpose))).toHaveLength(
    entries('acted').length,
  );
  return journal;
}
