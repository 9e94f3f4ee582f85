// Restates TMX in the shape of Tiled's JSON, so that one reader checks and decodes both.
import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { InputError, messageOf, refuse } from '../../validation/parse.js';
import type { TileMap } from './tile-map.js';
import { readTiled } from './tiled.js';

/** As the parser gives it when it keeps order: the tag is the key of the children, beside ':@' for attributes. */
type XmlNode = Record<string, unknown>;

const tagOf = (node: XmlNode): string => Object.keys(node).find((key) => key !== ':@')!;
const attributesOf = (node: XmlNode) => (node[':@'] ?? {}) as Partial<Record<string, string>>;
const childrenOf = (node: XmlNode, ...tags: string[]): XmlNode[] =>
  (node[tagOf(node)] as XmlNode[]).filter((child) => tags.includes(tagOf(child)));

/** Anything else stays as it is, for the message that refuses it. */
const numeric = (text: string | undefined) => (text !== undefined && /^\s*-?\d+\s*$/.test(text) ? Number(text) : text);

function rectangleOf(node: XmlNode) {
  const { x, y, width, height } = attributesOf(node);
  return { x: numeric(x), y: numeric(y), width: numeric(width), height: numeric(height) };
}

function dataOf(node: XmlNode, encoding: string | undefined): unknown {
  if (!encoding) return childrenOf(node, 'tile').map((tile) => numeric(attributesOf(tile).gid ?? '0'));
  const text = childrenOf(node, '#text')
    .map((part) => part['#text'] as string)
    .join('');
  return encoding === 'csv' ? text.replace(/,$/, '').split(',').map(numeric) : text;
}

function layersOf(parent: XmlNode, isInfinite: boolean): unknown[] {
  return childrenOf(parent, 'layer', 'group').map((node) => {
    const { name, visible } = attributesOf(node);
    const common = { name, visible: visible !== '0' };
    if (tagOf(node) === 'group') return { ...common, type: 'group', layers: layersOf(node, isInfinite) };
    const [data = { data: [] }] = childrenOf(node, 'data');
    const { encoding, compression } = attributesOf(data);
    const chunks = childrenOf(data, 'chunk').map((chunk) => ({ ...rectangleOf(chunk), data: dataOf(chunk, encoding) }));
    const content = isInfinite || chunks.length > 0 ? { chunks } : { data: dataOf(data, encoding) };
    const properties = childrenOf(node, 'properties').flatMap((list) => childrenOf(list, 'property').map(attributesOf));
    return { ...common, type: 'tilelayer', encoding, compression, properties, ...rectangleOf(node), ...content };
  });
}

function parseXml(name: string, text: string): XmlNode[] {
  const verdict = XMLValidator.validate(text);
  if (verdict !== true) throw new InputError(`${name}:${verdict.err.line}: this is not valid XML: ${verdict.err.msg}`);
  const options = { ignoreAttributes: false, attributeNamePrefix: '', parseTagValue: false, ignorePiTags: true };
  // Without `htmlEntities`, XML's own numbered characters, such as &#233;, would stay as they are written.
  const parser = new XMLParser({ ...options, preserveOrder: true, ignoreDeclaration: true, htmlEntities: true });
  try {
    return parser.parse(text) as XmlNode[];
  } catch (cause) {
    throw new InputError(`${name}: this XML cannot be read: ${messageOf(cause)}`, { cause });
  }
}

export function readTmx(name: string, text: string): TileMap {
  const [root = {}] = parseXml(name, text.trimStart());
  if (tagOf(root) !== 'map') refuse(name, 'the outermost element', tagOf(root), '"map", as in a Tiled map');
  const { orientation, infinite } = attributesOf(root);
  return readTiled(name, { orientation, ...rectangleOf(root), layers: layersOf(root, infinite === '1') });
}
