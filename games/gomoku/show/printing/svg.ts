import { sidesOf } from '../../../../contracts/rig/areas.ts';
import { type Area, numbers, type Page, type Shape } from './drawing.ts';

export function svgOf({ sizeMm: [width, height], shapes }: Page): string {
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}mm" height="${height}mm" viewBox="0 0 ${width} ${height}" font-family="Helvetica, Arial, sans-serif">
<rect width="${width}" height="${height}" fill="#fff"/>
<g transform="matrix(1 0 0 -1 0 ${height})">
${shapes.map(element).join('\n')}
</g>
</svg>
`;
}

function element(shape: Shape, index: number): string {
  if (shape.type === 'window') {
    const content = [
      `<clipPath id="window${index}"><rect ${placed(shape.area)}/></clipPath>`,
      ...shape.shapes.map(element),
    ];
    return `<g transform="translate(${numbers(...shape.shift)})" clip-path="url(#window${index})">\n${content.join('\n')}\n</g>`;
  }
  const fill = `fill="rgb(${shape.ink.join()})"`;
  switch (shape.type) {
    case 'box':
      return `<rect ${placed(shape.area)} ${fill}/>`;
    case 'disc':
      return `<circle ${attributes({ cx: shape.centre[0], cy: shape.centre[1], r: shape.diameterMm / 2 })} ${fill}/>`;
    case 'text': {
      const text = shape.text.replace(/[<&]/g, (character) => `&#${character.charCodeAt(0)};`);
      return `<text transform="matrix(1 0 0 -1 ${numbers(...shape.at)})" font-size="${numbers(shape.sizeMm)}" ${fill}>${text}</text>`;
    }
  }
}

function placed(area: Area): string {
  const [width, height] = sidesOf(area);
  return attributes({ x: area.xMm[0], y: area.yMm[0], width, height });
}

const attributes = (values: Record<string, number>) =>
  Object.entries(values)
    .map(([name, value]) => `${name}="${numbers(value)}"`)
    .join(' ');
