// The place that a waiting job points at, drawn over the live picture.
import type { Point } from '../../../contracts/geometry.ts';
import type { RigOverview } from '../../../contracts/operator.ts';
import { element } from './page.ts';

const layer = element<HTMLElement & SVGSVGElement>('pointer');

export function showPointer(rig: RigOverview | undefined): void {
  const { request, scene } = rig?.job ?? {};
  layer.toggleAttribute('hidden', !request?.at || !scene);
  if (!request?.at || !scene) return;
  const [[left, top], [right, end]] = scene.corners;
  const cellPx = Math.hypot(right - left, end - top) / scene.width;
  layer.setAttribute('viewBox', `0 0 ${scene.picture.widthPx} ${scene.picture.heightPx}`);
  layer.classList.toggle('tappable', rig!.simulated);
  layer.firstElementChild!.setAttribute('transform', `translate(${request.at.join()}) scale(${cellPx})`);
}

/** On a simulated rig, a click on the picture is the person's finger. */
export function onPointerTap(tap: (pixel: Point) => void): void {
  layer.addEventListener('click', ({ clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(layer.getScreenCTM()!.inverse());
    if (layer.classList.contains('tappable')) tap([x, y]);
  });
}
