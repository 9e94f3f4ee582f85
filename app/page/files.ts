export const MAX_NAME_LENGTH = 80;
const EXTENSIONS = { save: '.hadal', recording: '.hadalrec', model: '.glb' };

/** One line of bounded length, never empty. */
export const tidyName = (name: string, ifBlank = 'Unnamed world'): string =>
  [...name.replace(/[\s\p{Cc}]+/gu, ' ').trim()].slice(0, MAX_NAME_LENGTH).join('') || ifBlank;

/** Drops what a file system would read as a path or refuse, and the marks that reverse the direction of text. */
export function fileNameFor(name: string, kind: keyof typeof EXTENSIONS): string {
  const stem = name.replace(/[\\/:*?"<>|\p{Cc}\p{Bidi_Control}]+/gu, ' ').replace(/^[\s.]+|[\s.]+$/g, '');
  return (stem || 'world') + EXTENSIONS[kind];
}

/** Long enough for a browser that first asks where to put the file. */
const DOWNLOAD_LIFETIME_MILLISECONDS = 60_000;

export const download = (name: string, kind: keyof typeof EXTENSIONS, bytes: Uint8Array): void =>
  downloadAs(fileNameFor(name, kind), bytes);

export function downloadAs(fileName: string, bytes: Uint8Array): void {
  const href = URL.createObjectURL(new Blob([bytes as Uint8Array<ArrayBuffer>], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFETIME_MILLISECONDS);
}
