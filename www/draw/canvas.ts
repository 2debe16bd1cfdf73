import type { Shape } from './shapes';

/** Draws shapes on a canvas, in the order given. */
export function drawShapes(context: CanvasRenderingContext2D, shapes: Shape[], font: string, alpha = 1): void {
  for (const shape of shapes) {
    context.globalAlpha = alpha * (shape.alpha ?? 1);
    if (shape.kind === 'group') {
      context.save();
      context.translate(shape.x ?? 0, shape.y ?? 0);
      context.scale(shape.scale ?? 1, shape.scale ?? 1);
      if (shape.clip) {
        context.beginPath();
        context.rect(shape.clip.x, shape.clip.y, shape.clip.w, shape.clip.h);
        context.clip();
      }
      drawShapes(context, shape.shapes, font, alpha * (shape.alpha ?? 1));
      context.restore();
    } else if (shape.kind === 'text') {
      context.font = `${shape.weight ?? 400} ${shape.size.toFixed(1)}px ${font}`;
      context.textAlign = shape.align ?? 'center';
      context.fillStyle = shape.fill;
      // Figures are about 0.72 em tall in every system font; the "middle" baseline is less even.
      context.fillText(shape.text, shape.x, shape.y + shape.size * 0.36);
    } else {
      const outline = outlineOf(shape);
      if (shape.fill) {
        context.fillStyle = shape.fill;
        context.fill(outline);
      }
      if (shape.stroke) {
        context.strokeStyle = shape.stroke;
        context.lineWidth = shape.width ?? 1;
        context.lineCap = context.lineJoin = 'round';
        context.setLineDash(shape.dash ?? []);
        context.stroke(outline);
      }
    }
  }
}

function outlineOf(shape: Shape & { kind: 'rect' | 'circle' | 'path' }): Path2D {
  if (shape.kind === 'path') return new Path2D(shape.d);
  const outline = new Path2D();
  if (shape.kind === 'circle') outline.arc(shape.x, shape.y, Math.max(0, shape.r), 0, 2 * Math.PI);
  else outline.roundRect(shape.x, shape.y, shape.w, shape.h, Math.max(0, shape.r));
  return outline;
}
