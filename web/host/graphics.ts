/**
 * Makes the context that SDL later gets, so that the graphics start while the module downloads.
 * Says whether there is one.
 */
export function openGraphics(canvas: HTMLCanvasElement): boolean {
  const gl = canvas.getContext('webgl2', { alpha: false, antialias: false, depth: false });
  if (!gl) return false;

  // ImGui reads this state before each frame, only to put it back afterwards, and each reading waits for the last
  // frame to be finished. Nothing else draws here, so the first reading will do.
  const readOnce = new Map<number, unknown>();
  const blending = [gl.BLEND_SRC_RGB, gl.BLEND_DST_RGB, gl.BLEND_SRC_ALPHA, gl.BLEND_DST_ALPHA];
  const equations = [gl.BLEND_EQUATION_RGB, gl.BLEND_EQUATION_ALPHA];
  for (const name of [gl.ACTIVE_TEXTURE, gl.VIEWPORT, gl.SCISSOR_BOX, ...blending, ...equations]) {
    readOnce.set(name, gl.getParameter(name));
  }
  const read = gl.getParameter.bind(gl);
  gl.getParameter = (name): unknown => readOnce.get(name) ?? read(name);
  return true;
}
