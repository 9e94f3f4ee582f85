import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';

/** A text file's content: UTF-8, or UTF-16 if its byte order mark says so. */
export const decodeText = (bytes: Uint8Array | ArrayBuffer): string => legacyHookDecode(bytes);
