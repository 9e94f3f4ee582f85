/** The baseline for erosion: the droplet loop as textbooks give it, with the same settings as Hadal's defaults. */
export function plainErode(map: Float32Array, size: number, droplets: number, unit: number): void {
  const brush: { dx: number; dy: number; weight: number }[] = [];
  for (let dy = -3; dy <= 3; dy++)
    for (let dx = -3; dx <= 3; dx++)
      if (dx * dx + dy * dy < 9) brush.push({ dx, dy, weight: 1 - Math.hypot(dx, dy) / 3 });
  const isInside = (x: number, y: number) => x >= 0 && y >= 0 && x < size && y < size;

  function groundAt(x: number, y: number) {
    const at = Math.floor(x) + Math.floor(y) * size;
    const u = x - Math.floor(x);
    const v = y - Math.floor(y);
    const nw = map[at];
    const ne = map[at + 1];
    const sw = map[at + size];
    const se = map[at + size + 1];
    return {
      height: nw * (1 - u) * (1 - v) + ne * u * (1 - v) + sw * (1 - u) * v + se * u * v,
      gradientX: (ne - nw) * (1 - v) + (se - sw) * v,
      gradientY: (sw - nw) * (1 - u) + (se - ne) * u,
    };
  }

  for (let droplet = 0; droplet < droplets; droplet++) {
    let x = Math.random() * (size - 1);
    let y = Math.random() * (size - 1);
    let directionX = 0;
    let directionY = 0;
    let speed = 1;
    let water = 1;
    let sediment = 0;
    for (let step = 0; step < 30; step++) {
      const column = Math.floor(x);
      const row = Math.floor(y);
      const u = x - column;
      const v = y - row;
      const { height, gradientX, gradientY } = groundAt(x, y);
      directionX = directionX * 0.05 - (gradientX / unit) * 0.95;
      directionY = directionY * 0.05 - (gradientY / unit) * 0.95;
      const length = Math.sqrt(directionX * directionX + directionY * directionY);
      x += directionX /= length;
      y += directionY /= length;
      if (!(x >= 0 && y >= 0 && x < size - 1 && y < size - 1)) break;
      const drop = height - groundAt(x, y).height;
      const capacity = drop * speed * water * 4;
      if (drop < 0 || sediment > capacity) {
        const amount = drop < 0 ? Math.min(-drop, sediment) : (sediment - capacity) * 0.3;
        sediment -= amount;
        map[column + row * size] += amount * (1 - u) * (1 - v);
        map[column + row * size + 1] += amount * u * (1 - v);
        map[column + row * size + size] += amount * (1 - u) * v;
        map[column + row * size + size + 1] += amount * u * v;
      } else {
        const amount = Math.min((capacity - sediment) * 0.3, drop);
        let total = 0;
        for (const { dx, dy, weight } of brush) if (isInside(column + dx, row + dy)) total += weight;
        for (const { dx, dy, weight } of brush)
          if (isInside(column + dx, row + dy)) map[column + dx + (row + dy) * size] -= (amount * weight) / total;
        sediment += amount;
      }
      speed = Math.sqrt(Math.max(0, speed * speed + (drop * 4) / unit));
      water *= 0.99;
    }
  }
}
