const LETTERS = 'aZb_'

/** The files of two source folders, `one/` with INI and `two/` with YAML, whose variables collide at every level. */
export function randomEstate(seed: number): Record<string, string> {
  let state = seed
  const below = (limit: number): number => (state = (state * 48_271) % 2_147_483_647) % limit
  const some = <Item>(items: Item[], oneIn: number): Item[] => items.filter(() => below(oneIn) === 0)
  const shuffled = (items: string[]): string[] =>
    items
      .map((item) => ({ item, key: below(1000) }))
      .sort((left, right) => left.key - right.key)
      .map(({ item }) => item)
  const hosts = Array.from({ length: 30 }, (_, index) => `h${index}`)
  const groups = Array.from({ length: 16 }, (_, index) => `${LETTERS[below(LETTERS.length)]}${index}`)
  const names = Array.from({ length: 12 }, (_, index) => `v${index}`)
  const vars = (origin: string, oneIn = 5): Record<string, string> =>
    Object.fromEntries(some(names, oneIn).map((name) => [name, origin]))
  const assignments = (origin: string, oneIn?: number): string[] =>
    Object.entries(vars(origin, oneIn)).map((pair) => pair.join('='))
  const childrenOf = (group: string, oneIn: number): string[] =>
    shuffled(some(groups.slice(groups.indexOf(group) + 1), oneIn))

  const ini = shuffled(groups).flatMap((group) => [
    `[${group}]`,
    ...shuffled(some(hosts, 12)).map((host) => [host, ...assignments(`ini-${group}-${host}`, 20)].join(' ')),
    `[${group}:children]`,
    ...childrenOf(group, 6),
    `[${group}:vars]`,
    ...assignments(`ini-${group}`),
    ...some([`ansible_group_priority=${below(4)}`], 2),
  ])
  const yaml = [...some(groups, 3), 'all'].map((group) => [
    group,
    {
      hosts: Object.fromEntries(shuffled(some(hosts, 8)).map((host) => [host, vars(`yaml-${host}`, 20)])),
      children: Object.fromEntries(childrenOf(group, 12).map((child) => [child, null])),
      vars: vars(`yaml-${group}`),
    },
  ])
  const owners = [
    ...['all', ...groups].map((name) => `group_vars/${name}`),
    ...hosts.map((name) => `host_vars/${name}`),
  ]
  const files = ['one', 'two'].flatMap((folder) =>
    some(owners, 2).flatMap((owner) =>
      some(['.yml', '.json', '/a.yml', '/b/c'], 2).map((end) => `${folder}/${owner}${end}`),
    ),
  )
  return {
    'one/hosts': [...some(hosts, 6), ...ini, '[all:vars]', ...assignments('ini-all', 2)].join('\n'),
    'two/more.yml': `---\n${JSON.stringify(Object.fromEntries(yaml))}`,
    ...Object.fromEntries(files.map((path) => [path, JSON.stringify(vars(path, 8))])),
  }
}
