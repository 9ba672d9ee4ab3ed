// The certificate of a lab that has TLS: the user's, or one that the lab signs with an authority of its own.
import { createPrivateKey, generateKeyPairSync, X509Certificate } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { isIP } from 'node:net';
import { networkInterfaces } from 'node:os';
import { join, resolve } from 'node:path';
import { createSecureContext } from 'node:tls';
import { Failure, messageOf } from '../../contracts/messages/failure.ts';
import { writeWhole } from '../system/whole-file.ts';

const DAY_MS = 86_400_000;
/** Apple's systems refuse a server's certificate that lasts over 825 days. */
const DAYS = { authority: 7300, server: 800 };
const KEY = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };

/** Where `cert.pem` and `key.pem` are, by the setting `tls`. Undefined if the lab has no TLS. */
export const certificateFolder = (
  { tls, tlsDir }: { tls: string; tlsDir?: string },
  secrets: string,
): string | undefined => (tls === 'off' ? undefined : (tlsDir ?? (tls === 'on' ? join(secrets, 'tls') : resolve(tls))));

export function readCertificate(folder: string): { cert: Buffer; key: Buffer } {
  try {
    const pair = { cert: readFileSync(join(folder, 'cert.pem')), key: readFileSync(join(folder, 'key.pem')) };
    createSecureContext(pair);
    const { validTo } = new X509Certificate(pair.cert);
    if (Date.parse(validTo) < Date.now()) throw new Error(`it expired on ${validTo}`);
    return pair;
  } catch (error) {
    const wanted = 'TABLEHAND_TLS must be on, off, or a folder with cert.pem and its key.pem';
    throw new Failure(
      'invalid-config',
      `The certificate in ${folder} cannot be used (${messageOf(error)}); ${wanted}.`,
    );
  }
}

/** For this computer's present addresses. The authority, `ca.pem`, stays the same, so clients go on trusting it. */
export async function signOwnCertificate(folder: string, hostNames: string): Promise<void> {
  const x509 = await import('@peculiar/x509');
  const { KeyUsageFlags: Usage } = x509;
  const common = (days: number) => ({
    notBefore: new Date(Date.now() - DAY_MS),
    notAfter: new Date(Date.now() + days * DAY_MS),
    signingAlgorithm: KEY,
  });
  const keep = (name: string, pem: string) => writeWhole(join(folder, name), `${pem.trim()}\n`, 0o644);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const [authority, server] = [await keysIn(join(folder, 'ca-key.pem')), await keysIn(join(folder, 'key.pem'))];

  if (!existsSync(join(folder, 'ca.pem'))) {
    const made = await x509.X509CertificateGenerator.createSelfSigned({
      ...common(DAYS.authority),
      name: 'CN=Authority of a Tablehand lab',
      keys: authority,
      extensions: [
        new x509.BasicConstraintsExtension(true, 0, true),
        new x509.KeyUsagesExtension(Usage.keyCertSign, true),
        await x509.SubjectKeyIdentifierExtension.create(authority.publicKey),
      ],
    });
    await keep('ca.pem', made.toString('pem'));
  }

  const addresses = Object.values(networkInterfaces()).flatMap((some = []) => some.map(({ address }) => address));
  const names = new Set(['localhost', '127.0.0.1', ...addresses, ...hostNames.split(/[\s,]+/).filter(Boolean)]);
  const issuer = new x509.X509Certificate(readFileSync(join(folder, 'ca.pem'), 'utf8'));
  const certificate = await x509.X509CertificateGenerator.create({
    ...common(DAYS.server),
    subject: 'CN=Tablehand',
    issuer: issuer.subject,
    publicKey: server.publicKey,
    signingKey: authority.privateKey,
    extensions: [
      new x509.KeyUsagesExtension(Usage.digitalSignature, true),
      new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.serverAuth]),
      new x509.SubjectAlternativeNameExtension(
        [...names].map((value) => ({ type: isIP(value) ? 'ip' : 'dns', value })),
      ),
      await x509.AuthorityKeyIdentifierExtension.create(authority.publicKey),
    ],
  });
  await keep('cert.pem', certificate.toString('pem'));
}

/** Made if the file is missing. */
async function keysIn(file: string) {
  if (!existsSync(file)) {
    const { privateKey } = generateKeyPairSync('ec', KEY);
    await writeWhole(file, privateKey.export({ type: 'pkcs8', format: 'pem' }), 0o600);
  }
  const { d, ...open } = createPrivateKey(readFileSync(file)).export({ format: 'jwk' });
  return {
    privateKey: await crypto.subtle.importKey('jwk', { ...open, d }, KEY, false, ['sign']),
    publicKey: await crypto.subtle.importKey('jwk', open, KEY, true, ['verify']),
  };
}
