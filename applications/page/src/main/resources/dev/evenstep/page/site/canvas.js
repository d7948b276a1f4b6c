// The drawing calls of HtmlCanvas, which imports them straight into WebAssembly: one call for a shape, with no value to convert.
// Places are in the picture's units with y pointing down, and a colour is RGBA in one integer.
window.evenstepCanvas = (() => {
  'use strict';

  const MAX_CACHED = 2000;
  const FONT_PIXELS = 64;

  const element = document.getElementById('picture');
  const context = element.getContext('2d', {alpha: false});
  const styles = new Map();
  const widths = new Map();
  let scale = 1;
  let fill;

  function cached(cache, key, make) {
    let value = cache.get(key);
    if (value === undefined) {
      if (cache.size === MAX_CACHED) cache.clear();
      cache.set(key, value = make(key));
    }
    return value;
  }

  const hexadecimal = colour => '#' + (colour >>> 0).toString(16).padStart(8, '0');
  const measure = text => context.measureText(text).width / FONT_PIXELS;

  function setFill(colour) {
    if (colour !== fill) context.fillStyle = cached(styles, fill = colour, hexadecimal);
  }

  function stroke(thickness, colour) {
    context.strokeStyle = cached(styles, colour, hexadecimal);
    context.lineWidth = thickness;
    context.stroke();
  }

  function roundedPath(x, y, width, height, radius) {
    context.beginPath();
    context.roundRect(x, y, width, height, Math.max(0, Math.min(radius, width / 2, height / 2)));
  }

  return {
    begin(width, height, pixelsPerUnit, colour) {
      if (element.width !== width || element.height !== height || fill === undefined) {
        element.width = width;
        element.height = height;
        // One font at one size, which the transform scales: setting another is slow.
        context.font = `700 ${FONT_PIXELS}px system-ui, sans-serif`;
        context.lineCap = 'round';
        fill = undefined;
      }
      scale = pixelsPerUnit;
      context.setTransform(scale, 0, 0, scale, 0, 0);
      setFill(colour);
      context.fillRect(0, 0, width / scale, height / scale);
    },
    rect(x, y, width, height, colour) {
      setFill(colour);
      context.fillRect(x, y, width, height);
    },
    box(x, y, width, height, radius, colour) {
      roundedPath(x, y, width, height, radius);
      setFill(colour);
      context.fill();
    },
    outline(x, y, width, height, radius, thickness, colour) {
      roundedPath(x + thickness / 2, y + thickness / 2, width - thickness, height - thickness, radius - thickness / 2);
      stroke(thickness, colour);
    },
    moveTo(x, y) {
      context.beginPath();
      context.moveTo(x, y);
    },
    lineTo(x, y) {
      context.lineTo(x, y);
    },
    stroke,
    fill(colour) {
      setFill(colour);
      context.fill();
    },
    text(text, x, baseline, size, colour) {
      const zoom = scale * size / FONT_PIXELS;
      context.setTransform(zoom, 0, 0, zoom, x * scale, baseline * scale);
      setFill(colour);
      context.fillText(text, 0, 0);
      context.setTransform(scale, 0, 0, scale, 0, 0);
    },
    textWidth(text) {
      return cached(widths, text, measure);
    }
  };
})();
