import { Parser } from '@asyncapi/parser';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { asyncApiDocument, contracts } from '../subjects/asyncapi.ts';
import { jobJournal, moveRig } from '../subjects/index.ts';
import { matchesSubject, subjectOf } from './contract.ts';

test('an address fills a subject, and what it leaves out is a wildcard', () => {
  expect(subjectOf(moveRig, { rig: 'ender' })).toBe('tablehand.rpc.rig.ender.move');
  expect(subjectOf(jobJournal, { job: 'j1' })).toBe('tablehand.event.*.job.j1.*');
  expect(matchesSubject(jobJournal, 'tablehand.event.sim.job.j1.seen')).toBe(true);
  expect(matchesSubject(jobJournal, 'tablehand.event.sim.motion')).toBe(false);
});

test('no rig name can add tokens or wildcards to a subject', () => {
  fc.assert(
    fc.property(fc.string(), fc.constantFrom('.', '*', '>', ' ', '\n'), fc.string(), (before, special, after) => {
      expect(() => subjectOf(moveRig, { rig: before + special + after })).toThrow('rig name is invalid');
    }),
  );
});

test('the AsyncAPI document is valid, and has every subject', async () => {
  const { document, diagnostics } = await new Parser().parse(JSON.stringify(asyncApiDocument('1.0.0')));
  expect(diagnostics.filter(({ severity }) => severity === 0)).toEqual([]);
  const addresses = document
    .channels()
    .all()
    .map((channel) => channel.address());
  expect(addresses).toEqual(expect.arrayContaining(Object.values(contracts).map(({ subject }) => subject)));
});
