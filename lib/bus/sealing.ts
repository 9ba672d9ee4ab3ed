// Anyone may watch the bus, so a request that can hold a key is encrypted for the one process that serves it.
// It is sealed whole: a key that was sealed alone could be sent again beside another address.
import { Failure } from '../../contracts/messages/failure.ts';

const HEADER = { alg: 'ECDH-ES', enc: 'A256GCM' };

export async function seal(request: object, sealingKey: Record<string, string>): Promise<string> {
  const { CompactEncrypt } = await import('jose');
  return new CompactEncrypt(Buffer.from(JSON.stringify(request))).setProtectedHeader(HEADER).encrypt(sealingKey);
}

/** Its private key never leaves this process. */
export async function newUnsealer() {
  const { compactDecrypt, exportJWK, generateKeyPair } = await import('jose');
  const { publicKey, privateKey } = await generateKeyPair(HEADER.alg);
  return {
    sealingKey: (await exportJWK(publicKey)) as Record<string, string>,
    unseal: async (sealed: string): Promise<unknown> => {
      try {
        return JSON.parse(Buffer.from((await compactDecrypt(sealed, privateKey)).plaintext).toString());
      } catch {
        throw new Failure('invalid-message', "The request is not sealed with this service's present key; try again.");
      }
    },
  };
}
