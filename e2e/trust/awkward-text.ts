/** Whatever takes this for more than text leaves a file in `markers`, or in a page an element `#injected`. */
export function awkwardLine(markers: string): string {
  return `-x {{ lookup('pipe', 'touch ${markers}/jinja') }} "a' $(touch ${markers}/shell) <b id=injected>é</b>`
}

export function awkwardText(markers: string): string {
  return `${awkwardLine(markers)}\n- key: \`touch ${markers}/quoted\` \\ # \u001b]0;title\u0007\u001b[2J.`
}
