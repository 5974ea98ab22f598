import {
  createHashHistory,
  createRootRoute,
  createRoute,
  createRouter,
  lazyRouteComponent,
} from '@tanstack/react-router'
import { features } from './features.ts'
import { Frame } from './frame.tsx'
import { BrokenPage, MissingPage } from './lost-pages.tsx'

const root = createRootRoute({ component: Frame })

const pages = features
  .flatMap((feature) => Object.entries(feature.pages))
  .map(([path, load]) =>
    createRoute({
      getParentRoute: () => root,
      path,
      component: lazyRouteComponent(async () => ({ default: await load() })),
      // A page about another object starts afresh, so that no draft or selection carries over.
      remountDeps: ({ params }: { params: { id?: string } }) => params.id,
    }),
  )

export const router = createRouter({
  routeTree: root.addChildren(pages),
  history: createHashHistory(),
  defaultPreload: 'intent',
  defaultErrorComponent: BrokenPage,
  defaultNotFoundComponent: MissingPage,
})
