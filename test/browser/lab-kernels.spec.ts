import { expect } from '@playwright/test';
import { test } from './fixtures.js';

test.use({ viewport: { width: 720, height: 400 } });

test('the field, the cube and the squares work, and are as they were left after a look at another tab', async ({
  page,
}) => {
  const status = page.locator('.hadal-readout[role=status]');
  const press = (name: string) => page.getByRole('button', { name, exact: true }).click();
  const open = (name: string) => page.getByRole('tab', { name }).click();
  await page.goto('/lab.html#field');
  await press('tetrahedra');
  await press('One cell');
  await expect(status).toContainText(/^1 of \d+ crossed cells/);
  await press('March');
  await expect(status).not.toContainText(/^1 of/);
  await press('Pause');
  const marched = (await status.textContent())!;

  await open('One cube');
  await press('Clear');
  for (const corner of [1, 5]) await press(`Corner ${corner}`);
  await expect(status).toContainText('Case 34: 2 triangles');

  await open('Squares');
  await press('Fill');
  await expect(status).toContainText('2,048 triangles, or 2 merged');
  await press('instanced');
  await page.getByLabel('Grid to paint').hover();
  await page.mouse.down();
  await page.mouse.move(100, 150, { steps: 3 });
  await page.mouse.up();
  await expect(status).toContainText('leaves');

  await open('Field');
  await expect(status).toHaveText(marched);
  await open('One cube');
  await expect(status).toContainText('Case 34');
  await open('Squares');
  await expect(status).toContainText(/one draw call\s+\d+ leaves/);
  await press('Undo');
  await expect(status).toContainText('1 leaf');
});
