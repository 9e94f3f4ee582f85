import { sha256 } from '@noble/hashes/sha2.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';

/**
 * The seed for whatever a player typed. A whole number is itself, and any other text gives the first four bytes of its
 * SHA-256. Links depend on this, so it must never change.
 */
export function seedFrom(typed: string): number {
  const text = typed.trim().normalize();
  if (/^-?\d+(\.0+)?$/.test(text) && Number.isSafeInteger(Number(text))) return Number(text);
  return new DataView(sha256(utf8ToBytes(text)).buffer).getUint32(0);
}
