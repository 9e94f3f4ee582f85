// The envelope of saves and recordings; docs/file-format.md describes it.
import { sha256 } from '@noble/hashes/sha2.js';
import { concatBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { deflateSync } from 'fflate';
import { InputError, messageOf, refuse } from '../validation/parse.js';
import { encodeExactly } from './encode-exactly.js';
import { inflateExactly } from './inflate.js';
import { murmurHash } from './murmur-hash.js';
import { bytesOf, decodePlain } from './plain-data.js';
import { decodeRuns, encodeRuns } from './run-length.js';

const FORMAT_VERSION = 2;
export const MAX_UNPACKED_BYTES = 256 << 20;

const SIGNATURES = { save: utf8ToBytes('HADALSAV'), recording: utf8ToBytes('HADALREC') };
export type FileKind = keyof typeof SIGNATURES;

const VERSION_AT = 8;
const PACKED_LENGTH_AT = 12;
const UNPACKED_LENGTH_AT = 16;
const HEADER_BYTES = 20;
const CHECKSUM_BYTES = 16;

const checksumOf = (version: number, bytes: Uint8Array): Uint8Array =>
  version === 1 ? sha256(bytes).subarray(0, CHECKSUM_BYTES) : murmurHash(bytes);
const startsWith = (bytes: Uint8Array, start: Uint8Array): boolean => start.every((byte, n) => bytes[n] === byte);

/** What a file says it is; undefined if it is not Hadal's. */
export const fileKind = (bytes: Uint8Array): FileKind | undefined =>
  (Object.keys(SIGNATURES) as FileKind[]).find((kind) => startsWith(bytes, SIGNATURES[kind]));

function checkSize(kind: FileKind, unpackedBytes: number): void {
  if (unpackedBytes <= MAX_UNPACKED_BYTES) return;
  throw new InputError(
    `${kind}: it unpacks to ${unpackedBytes} bytes; expected at most ${MAX_UNPACKED_BYTES} (256 MB)`,
  );
}

export function packFile({ kind, content }: { kind: FileKind; content: unknown }): Uint8Array {
  const longArrays: Int32Array[] = [];
  const bytes = encodeExactly(content, longArrays);
  checkSize(
    kind,
    longArrays.reduce((sum, { byteLength }) => sum + byteLength, bytes.length),
  );
  const deflated = deflateSync(bytes);
  const runs = longArrays.map((words) => bytesOf(encodeRuns(words)));
  const parts = [deflated, ...runs, bytesOf(Uint32Array.of(deflated.length))];
  const file = concatBytes(new Uint8Array(HEADER_BYTES), ...parts, new Uint8Array(CHECKSUM_BYTES));
  const bodyEnd = file.length - CHECKSUM_BYTES;
  const fields = new DataView(file.buffer);
  file.set(SIGNATURES[kind]);
  fields.setUint32(VERSION_AT, FORMAT_VERSION, true);
  fields.setUint32(PACKED_LENGTH_AT, bodyEnd - HEADER_BYTES, true);
  fields.setUint32(UNPACKED_LENGTH_AT, bytes.length, true);
  file.set(checksumOf(FORMAT_VERSION, file.subarray(0, bodyEnd)), bodyEnd);
  return file;
}

function unpackContent(kind: FileKind, version: number, packed: Uint8Array, length: number): unknown {
  if (version === 1) return decodePlain(inflateExactly(packed, length));
  const runsAt = new DataView(packed.buffer, packed.byteOffset).getUint32(packed.length - 4, true);
  let runs: Int32Array = new Int32Array(new Uint8Array(packed.subarray(runsAt, -4)).buffer);
  let unpackedBytes = length;
  return decodePlain(inflateExactly(packed.subarray(0, runsAt), length), (byteLength) => {
    checkSize(kind, (unpackedBytes += byteLength >>> 0));
    const words = new Int32Array(Math.ceil((byteLength >>> 0) / 4));
    runs = decodeRuns(runs, words);
    return words.byteLength === byteLength ? words.buffer : words.buffer.slice(0, byteLength);
  });
}

/** `content` is as its format version has it. */
export function unpackFile(kind: FileKind, file: Uint8Array | ArrayBuffer): { version: number; content: unknown } {
  const bytes = file instanceof ArrayBuffer ? new Uint8Array(file) : file;
  if (!ArrayBuffer.isView(bytes)) refuse(kind, 'the file', bytes, 'its bytes, as a Uint8Array');
  const fault = (text: string) => new InputError(`${kind}: ${text}`);
  const found = fileKind(bytes);
  if (bytes.length === 0) throw fault('the file is empty');
  if (found !== kind) throw fault(found ? `this is a Hadal ${found}, not a ${kind}` : `this is not a Hadal ${kind}`);
  if (bytes.length < HEADER_BYTES) throw fault('the file is truncated within its header');

  const fields = new DataView(bytes.buffer, bytes.byteOffset, HEADER_BYTES);
  const version = fields.getUint32(VERSION_AT, true);
  if (version === 0) throw fault('the file is corrupt: it has format version 0');
  if (version > FORMAT_VERSION) {
    throw fault(`it has format version ${version}, from a newer Hadal; this one reads up to version ${FORMAT_VERSION}`);
  }
  const bodyEnd = HEADER_BYTES + fields.getUint32(PACKED_LENGTH_AT, true);
  const expectedLength = bodyEnd + CHECKSUM_BYTES;
  if (bytes.length !== expectedLength) {
    const state = bytes.length < expectedLength ? 'truncated' : 'corrupt';
    throw fault(`the file is ${state}: it has ${bytes.length} bytes, and should have ${expectedLength}`);
  }
  const unpackedLength = fields.getUint32(UNPACKED_LENGTH_AT, true);
  checkSize(kind, unpackedLength);
  if (!startsWith(bytes.subarray(bodyEnd), checksumOf(version, bytes.subarray(0, bodyEnd)))) {
    throw fault('the file is corrupt: its checksum does not match');
  }
  try {
    return { version, content: unpackContent(kind, version, bytes.subarray(HEADER_BYTES, bodyEnd), unpackedLength) };
  } catch (cause) {
    throw fault(`the file is corrupt: ${messageOf(cause)}`);
  }
}

export const PackFile = { name: 'packFile', run: packFile };
