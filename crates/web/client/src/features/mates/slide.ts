import { useLayoutEffect, useRef } from 'preact/hooks';
import { prefersReducedMotion } from '../../lib/motion';
import { centre } from './Grid';
import type { Piece } from './position';

const SLIDE_MS = 180;

/**
 * Slides a piece when the board differs from the last one by a move, made or taken back.
 * The function returned names a point on which a piece was dropped, and so needs no slide.
 */
export function useSlide(svg: { current: SVGSVGElement | null }, pieces: Map<string, Piece>) {
  const before = useRef(pieces);
  const dropPoint = useRef<string | undefined>(undefined);
  useLayoutEffect(() => {
    const earlier = before.current;
    before.current = pieces;
    const isSame = (a?: Piece, b?: Piece): boolean => a?.side === b?.side && a?.role === b?.role;
    const changed = [...new Set([...earlier.keys(), ...pieces.keys()])].filter(
      (point) => !isSame(earlier.get(point), pieces.get(point)),
    );
    if (changed.length === 0) return;
    const skipped = dropPoint.current;
    dropPoint.current = undefined;
    if (changed.length !== 2 || prefersReducedMotion()) return;
    for (const [from = '', to = ''] of [changed, [...changed].reverse()]) {
      if (to === skipped || !pieces.has(to) || !isSame(earlier.get(from), pieces.get(to))) continue;
      const [start, end] = [centre(from), centre(to)];
      const shift = `translate(${start.x - end.x}px, ${start.y - end.y}px)`;
      svg.current
        ?.querySelector(`.mates-piece[data-point="${to}"] > g`)
        ?.animate({ transform: [shift, 'none'] }, { duration: SLIDE_MS, easing: 'ease-out' });
    }
  });
  return (point: string | undefined): void => {
    dropPoint.current = point;
  };
}
