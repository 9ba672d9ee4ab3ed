import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cameraAt, withoutPassword } from './cameras.ts';

const partsOf = (typed) => {
  const { username, password, host, pathname, search } = new URL(cameraAt(typed).url);
  return [decodeURIComponent(username), decodeURIComponent(password), host + pathname + search];
};

test.each([
  ['octopi.local/webcam/?action=snapshot', '', '', 'octopi.local/webcam/?action=snapshot'],
  ['http://me:50%25%40%C3%BC@cam/a', 'me', '50%@ü', 'cam/a'],
  ['http://me:100%@cam/a', 'me', '100%', 'cam/a'],
  ['http://me:123#4@cam/a', 'me', '123#4', 'cam/a'],
  ['http://me@example.org:a/b@cam:81/', 'me@example.org', 'a/b', 'cam:81/'],
  ['http://me@cam/a', 'me', '', 'cam/a'],
  ['http://cam/a@b', '', '', 'cam/a@b'],
  ['http://cam:88/cgi?user=me@example.org', '', '', 'cam:88/cgi?user=me@example.org'],
  ['http://me:x@cam/cgi?mail=me@example.org', 'me', 'x', 'cam/cgi?mail=me@example.org'],
  ['rtsp://me:a?b=c@[::1]:554/main', 'me', 'a?b=c', '[::1]:554/main'],
])('%s is understood', (typed, ...parts) => expect(partsOf(typed)).toEqual(parts));

test('a password of any characters arrives as it was typed, is read alike a second time, and is not shown', () => {
  const character = fc.oneof(fc.constantFrom(...'@:/?#%=&+ \\\'"ü€x1'), fc.string({ unit: 'grapheme', maxLength: 1 }));
  // These would be read as an escape, and as a port.
  const isPlain = (text) => !/%[\da-f]{2}|^\d+[/?]/i.test(text);
  const passwords = fc.string({ unit: character }).filter(isPlain);
  fc.assert(
    fc.property(passwords, fc.constantFrom('http', 'rtsp'), (password, scheme) => {
      const typed = `${scheme}://me:${password}@cam:81/a?b=c`;
      expect(partsOf(typed)).toEqual(['me', password, 'cam:81/a?b=c']);
      expect(cameraAt(cameraAt(typed).url)).toEqual(cameraAt(typed));
      expect(withoutPassword(typed)).toBe(`${scheme}://cam:81`);
    }),
    { numRuns: 1000 },
  );
});

test.each([
  ['pi', 'pi'],
  ['/dev/video2', 'usb'],
  ['rtsp://cam/main', 'rtsp'],
  ['https://cam/shot.jpg', 'snapshot'],
])('%s is a camera of the driver %s', (typed, driver) => expect(cameraAt(typed).driver).toBe(driver));

test('a wrong address is refused, and not quoted', () => {
  expect(() => cameraAt('ftp://me:secret@cam')).toThrow(/^(?!.*secret).*expected an address such as/);
});
