import type { DemoPart } from '../../shared/contract/demo.ts'
import { setUpBanner } from './banner.ts'
import { setUpBaseline } from './baseline.ts'
import { setUpPlatform } from './platform.ts'
import { setUpShop } from './shop.ts'
import { setUpWatchtower } from './watchtower.ts'
import type { Workshop } from './workshop.ts'

/** In the order in which they run. Each creates only what is missing, so the demo can be set up again at any time. */
const parts: ((workshop: Workshop) => Promise<DemoPart>)[] = [
  setUpShop,
  setUpPlatform,
  setUpWatchtower,
  setUpBaseline,
  setUpBanner,
]

export async function setUpDemo(workshop: Workshop): Promise<DemoPart[]> {
  const ready: DemoPart[] = []
  for (const setUp of parts) ready.push(await setUp(workshop))
  return ready
}
