import { app, screen, type BrowserWindow, type Rectangle } from 'electron'
import { readFileSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'

type Placement = Pick<Rectangle, 'width' | 'height'> & Partial<Rectangle> & { maximized?: boolean }

const file = (): string => join(app.getPath('userData'), 'bounds.json')

/** Where the window was last, unless that screen has gone. */
export function lastPlacement(): Placement {
  try {
    const last = JSON.parse(readFileSync(file(), 'utf8')) as Required<Placement>
    const { x, y, width, height } = screen.getDisplayMatching(last).bounds
    const isOnScreen = last.x < x + width && last.x + last.width > x && last.y < y + height && last.y + last.height > y
    return isOnScreen ? last : { width: last.width, height: last.height }
  } catch {
    return { width: 1280, height: 800 }
  }
}

export function rememberPlacement(window: BrowserWindow): void {
  window.on('close', () => {
    const placement: Placement = { ...window.getNormalBounds(), maximized: window.isMaximized() }
    // Not worth an error on the way out.
    writeFile(file(), JSON.stringify(placement)).catch(() => {})
  })
}
