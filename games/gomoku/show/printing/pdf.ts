// Boxes, discs and one built-in font need so little of PDF that a library would be most of the install.
import { sidesOf } from '../../../../contracts/rig/areas.ts';
import { type Area, numbers, type Page, type Shape } from './drawing.ts';

const POINTS_PER_MM = 72 / 25.4;

export function pdfOf(pages: Page[]): string {
  const firstPage = 4;
  const kids = pages.map((_, index) => `${firstPage + 2 * index} 0 R`).join(' ');
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R /ViewerPreferences << /PrintScaling /None >> >>',
    `<< /Type /Pages /Kids [${kids}] /Count ${pages.length} >>`,
    '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>',
    ...pages.flatMap((page, index) => pageObjects(page, firstPage + 2 * index + 1)),
  ];
  let body = '%PDF-1.6\n';
  let index = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  objects.forEach((object, at) => {
    index += `${String(body.length).padStart(10, '0')} 00000 n \n`;
    body += `${at + 1} 0 obj\n${object}\nendobj\n`;
  });
  return `${body}${index}trailer\n<< /Size ${objects.length + 1} /Root 1 0 R >>\nstartxref\n${body.length}\n%%EOF\n`;
}

function pageObjects({ sizeMm, shapes }: Page, contentId: number): string[] {
  const box = numbers(0, 0, ...sizeMm.map((mm) => mm * POINTS_PER_MM));
  const content = [`${numbers(POINTS_PER_MM, 0, 0, POINTS_PER_MM, 0, 0)} cm`, ...shapes.map(operators)].join('\n');
  return [
    `<< /Type /Page /Parent 2 0 R /MediaBox [${box}] /Resources << /Font << /F 3 0 R >> >> /Contents ${contentId} 0 R >>`,
    `<< /Length ${content.length} >>\nstream\n${content}\nendstream`,
  ];
}

function operators(shape: Shape): string {
  if (shape.type === 'window') {
    return [
      `q 1 0 0 1 ${numbers(...shape.shift)} cm ${outline(shape.area)} W n`,
      ...shape.shapes.map(operators),
      'Q',
    ].join('\n');
  }
  const ink = numbers(...shape.ink.map((level) => level / 255));
  switch (shape.type) {
    case 'box':
      return `${ink} rg ${outline(shape.area)} f`;
    case 'disc': {
      const [[x, y], radius] = [shape.centre, shape.diameterMm / 2];
      // Four Béziers, whose handles are this long.
      const handle = 0.5523 * radius;
      const quarters = [
        [1, 0],
        [0, 1],
        [-1, 0],
        [0, -1],
      ].map(([cos = 0, sin = 0]) => {
        const turned = (u: number, v: number) => [x + u * cos - v * sin, y + u * sin + v * cos];
        return `${numbers(...turned(radius, handle), ...turned(handle, radius), ...turned(0, radius))} c`;
      });
      return `${ink} rg ${numbers(x + radius, y)} m ${quarters.join(' ')} f`;
    }
    case 'text':
      return `${ink} rg BT /F ${numbers(shape.sizeMm)} Tf ${numbers(...shape.at)} Td (${shape.text.replace(/[\\()]/g, '\\$&')}) Tj ET`;
  }
}

const outline = (area: Area) => `${numbers(area.xMm[0], area.yMm[0], ...sidesOf(area))} re`;
