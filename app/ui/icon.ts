const SVG = 'http://www.w3.org/2000/svg';

/** `path` is SVG path data, stroked in a 24 by 24 box. */
export function icon(path: string): SVGElement {
  const picture = document.createElementNS(SVG, 'svg');
  picture.setAttribute('viewBox', '0 0 24 24');
  picture.ariaHidden = 'true';
  picture.appendChild(document.createElementNS(SVG, 'path')).setAttribute('d', path);
  return picture;
}
