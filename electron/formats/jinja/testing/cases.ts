import type { Mapping } from '../../../../shared/value.ts'

function lines(block: string): string[] {
  return block.trim().split('\n')
}

/** Expressions are listed a topic to a line, between ` ; `. */
function expressions(block: string): string[] {
  return lines(block).flatMap((line) => line.split(' ; ').map((expression) => `{{ ${expression} }}`))
}

export const CONTEXT: Mapping = {
  n: 7,
  f: 2.5,
  whole: { __float: '1.0' },
  big: { __int: '123456789012345678901' },
  yes: true,
  nothing: null,
  s: ' Hello, wide World ',
  word: 'web-01.example',
  digits: '42',
  empty: '',
  odd: 'it\'s "é" \\ 😀\n<b>\t',
  text: 'one\n\n  two: 2\nthree # 3\n',
  url: 'https://example.test:8443/a?b=c&d',
  l: [3, 1, 2],
  names: ['b', 'A', 'c', 'a'],
  d: { b: 1, a: [1, 'x'], items: 'shadowed' },
  secret: { __ansible_vault: 'cipher' },
  hosts: [
    { name: 'db', port: 5432, up: true, tags: { zone: 'b' } },
    { name: 'web', port: 80, up: false, tags: { zone: 'a' } },
    { name: 'app', port: 80, up: true, tags: { zone: 'a' } },
  ],
  groups: { CLUSTER: ['a', 'b'], 'svc.comp': ['a'] },
}

export const FILES = {
  'part.j2': '[{{ n }}{{ x }}]{% set n = 0 %}\n',
  'macros.j2':
    "{% import 'part.j2' as part %}{% set port = 80 %}{% set _own = 1 %}{% macro show(a) %}{{ a }}:{{ port }}:{{ n }}{% endmacro %}",
}

/** Both engines must give the same text. */
export const RENDERED = [
  ...expressions(String.raw`
groups["CLUSTER"] ; d ; yes ; nothing ; whole ; big + 1 ; secret ; [odd, "it's", '"', '\x00\u200b\xa0'] ; (1,) ; () ; (1, 2) ; [missing]
l == [3, 1, 2] ; [] == [] ; '1' == 1 ; 1 == 1.0 == true ; (1,) == [1] ; d == dict(d) ; 1 < 2 < 2 ; [1, 2] < [1, 3] ; 'B' < 'a'
not [] ; not {} ; not '0' ; [] or 'x' ; 0 and 1 ; not 1 == 2 ; not n is odd ; 1 if [] else 2 if 0 else 3 ; 1 if 0 ; null
4 / 2 ; -7 // 2 ; -7 % 3 ; 7.5 // -2 ; 7.5 % -2 ; 2 ** 3 ** 2 ; -2 ** 2 ; 2 ** -1 ; 2 * 7 // 4 ; 2 * 7 % 4 ; 9 - 2 + 1 ; 8 / 4 * 2 ; true + true
1e3 ; 1_000 ; 0x1f ; 0o17 ; 0b11 ; 1e16 ; 0.00001 ; 0.1 + 0.2 ; -0.0 ; l.0 ; [[1, 2]].0.1 ; True ; None
l + [4] ; 'ab' * 2 ; 2 * [1] ; (1,) + (2,) ; 1 ~ 2 * 3 ; 'a' + 1 ~ 2 ; nothing ~ missing ~ l ; 'a' 'b' ; '\101\x41\u0041\d\'' ; '}}' ; {'a': {'b': 1}} ; [1, 2,]
missing ; d.missing ; d.missing | length ; nothing.x ; l[9] ; missing == missing ; 1 in missing ; missing | list ; missing | default('x') ; empty | d('x', true) ; nothing | default(1)
l[-1] ; l[1:] ; l[::-1] ; l[-9:9:2] ; odd[11:12] ; odd | length ; odd[-6] ; s[3:1] ; d['items'] ; d.items() ; d.keys() ; d.values() | list ; {1: 'a', 1.0: 'b', true: 'c'}
'b' in d ; 'ell' in s ; 4 not in l ; [1] in [[1]] ; 'a' in d.keys() ; range(3) | list ; range(9, 0, -4) | list ; range(5)[1:3] | list
'%s-%d' % ('a', 2.9) ; '%s' % l ; '%(b)03d %%' % d ; '%-5s|%5.1s|%r' % ('a', 'bc', 'd') ; '%+.2f %x %X %o' % (0.125, 255, 255, 8) ; '%05d' % -n ; '%s' | format(n) ; '%(a)s' | format(a=1)
'{} {}'.format(1, l) ; '{1}{0}{{}}'.format(1, 2) ; '{a!r:>6}'.format(a='x') ; '{:*^6}|{:03d}|{:,}|{:.1f}|{:.0%}|{:x}|{:6}'.format('ab', n, 1234567, 0.25, 0.5, 255, f)
s.strip() ; s.lstrip(' H') ; s.rstrip() ; s.split() ; s.split(',') ; s.split(none, 1) ; s.rsplit(none, 1) ; 'aaa'.rsplit('aa') ; word.rsplit('.', 1) ; ''.split() ; ''.split(',') ; text.splitlines() ; text.splitlines(true)
s.upper() ; s.title() ; 'ßa b'.capitalize() ; s.replace('l', 'L', 2) ; 'ab'.replace('', '-') ; '-'.join(names) ; word.startswith(('db', 'web')) ; word.endswith('x') ; odd.find('<') ; s.rfind('l') ; s.index('l') ; s.count('l')
word.partition('.') ; word.rpartition('!') ; '-5'.zfill(4) ; 'a'.ljust(3, '.') ; 'a'.rjust(3) ; 'a'.center(4) ; 'ab'.center(5) ; word.removeprefix('web') ; word.removesuffix('ple') ; digits.isdigit() ; s.isalpha() ; word.islower() ; ' '.isspace()
d.get('b') ; d.get('z') ; d.get('z', 2) ; l.index(1) ; l.count(3) ; dict(a=1, **{'b': 2}) ; dict([(1, 2)]) ; range(*[1, 3]) | list
d | tojson ; odd | tojson ; hosts | tojson(indent=2) ; {2: whole, 1: none} | tojson ; '<' + (word | tojson) ; '<' ~ (word | tojson) ; [word | tojson] ; odd | e ; odd | e | e ; odd | safe | forceescape
digits | int + 1 ; '4.9' | int ; 'x' | int(5) ; '0x1F' | int(base=16) ; ' 1_0 ' | int ; nothing | int ; -f | int ; '1e3' | float ; 'x' | float ; n | float ; -n | abs ; f | round ; 2.675 | round(2) ; n | round ; 2.11 | round(1, 'ceil') ; n | round(0, 'floor')
s | trim ; s | title ; "o'neil-x (y" | title ; s | capitalize ; n | string ; s | replace('l', 1) ; s | center(25) ; s | wordcount ; s | truncate(12) ; s | truncate(12, true, '~', 0) ; odd | urlencode ; {'a b': 'c/d'} | urlencode
text | indent ; text | indent(2, true) ; text | indent('> ', blank=true) ; 'a\r\nb\r' | indent(1)
l | first ; l | last ; [] | first ; d | last ; s | reverse ; l | reverse | list ; l | sum ; [[1], [2]] | sum(start=[]) ; hosts | sum('port') ; l | min ; names | max ; hosts | max(attribute='port') ; l | join(', ') ; hosts | join('/', 'name')
names | sort ; names | sort(true, true) ; hosts | sort(attribute='port,name') | map(attribute='name') | list ; names | unique | list ; {'b': 1, 'A': 2} | dictsort ; {'b': 1, 'A': 2} | dictsort(by='value') ; d | items | list
hosts | groupby('tags.zone') | map(attribute='grouper') | list ; hosts | groupby('port') ; l | batch(2, 0) | list ; range(7) | slice(3, 0) | list ; d | attr('b')
l | map('string') | join ; hosts | map(attribute='x', default=1) | list ; names | map('replace', 'a', 'z') | list ; nothing | map('int') | list ; l | select('odd') | list ; l | reject('>', 1) | list ; [0, 1] | select | list
hosts | selectattr('up') | list | length ; hosts | rejectattr('port', 'eq', 80) | first ; hosts | selectattr('name', 'in', ['db']) | list ; 'yes' if [] | select else 'no'
n is defined and missing is not defined ; nothing is none ; n is divisibleby 7 ; n is divisibleby(2) ; yes is number ; yes is integer ; whole is float ; d is mapping ; d is sequence ; n is iterable ; s is string ; yes is sameas true ; 1 is true ; n is in l ; word is lower ; range is callable ; n + 1 is odd
`),
  ...lines(String.raw`
{% for k in d %}{{ k }}{% endfor %}{% for k, v in d.items() %}{{ k }}={{ v }}{% endfor %}{% for a, (b, c) in [(1, 'xy')] %}{{ a ~ c }}{% endfor %}
{% for x in l if x > 1 %}{{ [loop.index, loop.index0, loop.revindex, loop.revindex0, loop.first, loop.last, loop.length] }}{% endfor %}
{% for x in [1, 1, none] %}{{ loop.previtem }}|{{ loop.nextitem }}|{{ loop.cycle('a', 'b') }}|{{ loop.changed(x) }} {% endfor %}
{% for x in missing %}a{% else %}b{% endfor %}{% for x in l if x > 5 %}a{% else %}c{% endfor %}{% for x in 1, 2 %}{{ x }}{% endfor %}
{% for x in [[1, [2]], 3] recursive %}{{ loop(x) if x is iterable else x ~ '@' ~ loop.depth }}{% endfor %}
{% set seen = [] %}{% for x in [1, 1, 2] if x not in seen %}{{ x }}{% set _ = seen.append(x) %}{% endfor %}
{% set x = 1 %}{% for i in l %}{{ x }}{% set x = x + i %}{{ x }}{% endfor %}{{ x }}{% if yes %}{% set x = 5 %}{% endif %}{{ x }}
{% set ns = namespace(total=0) %}{% for i in l %}{% set ns.total = ns.total + i %}{% endfor %}{{ ns.total }}{{ ns.other }}
{% set a, b = 1, 2 %}{% set c = a, b %}{{ c }}{% with a = b, b = a %}{{ a }}{{ b }}{% endwith %}{{ a }}
{% set t | upper | trim -%} a{{ n }} {% endset %}[{{ t }}]{% filter replace('a', 'b') | upper %}a{% endfilter %}
{% set _ = l.append(4) %}{% set _ = l.extend([0]) %}{% set _ = l.insert(-1, 9) %}{{ l.pop() }}{{ l.remove(1) }}{{ l.sort(reverse=true) }}{{ l }}
{% set _ = d.update({'b': 2}, c=3) %}{% set _ = d.setdefault('e', []).append(1) %}{{ d.pop('a') }}{{ d.pop('z', none) }}{{ d }}
{% set g = l | map('string') %}{{ g | first }}{{ g | list }}{{ g | list }}
{% macro m(a, b=a + 1, c=none) %}{{ a }}{{ b }}{{ c }}{{ late }}{% endmacro %}{% set late = 'L' %}{{ m(1) }}{{ m(1, c=3) }}{{ m(b=0) }}
{% macro m() %}{{ varargs }}{{ kwargs }}{% endmacro %}{{ m(1, a=2) }}
{% macro m(k) %}{{ k }}{{ m(k - 1) if k }}{% endmacro %}{{ m(3) }}
{% macro m() %}<{{ caller(1) }}>{% endmacro %}{% call(x) m() %}{{ x }}{{ n }}{% endcall %}
{% set j = joiner('|') %}{% set c = cycler(1, 2) %}{% for x in l %}{{ j() }}{{ c.current }}{{ c.next() }}{% endfor %}
{% for x in l %}{% include 'part.j2' %}{% endfor %}{{ n }}{% include 'no.j2' ignore missing %}{% include ['no.j2', 'part.j2'] without context %}
{% import 'macros.j2' as m %}{{ m.show(1) }}{{ m.port }}{{ m._own }}{{ m.part }}{% from 'macros.j2' import show as s, port with context %}{{ s(port) }}
{% if 0 %}{{ 1 | to_json }}{% elif [] %}b{% elif n: %}c{% else %}d{% endif %}
a {%- raw -%} {{ b }} {% if %} {%- endraw -%} c {% raw %} d {% endraw %} e #} {# f #} {#- g -#} h {{- 1 -}} i {%+ if 1 +%} j {% endif %}
`),
  'a\n',
  'a\n\n',
  'a\r\n{% if yes %}\r\nb\r{% endif -%}\r\n\r\n c\r\n',
  "{{ 'a\nb' }}{{\n  n\n}}",
]

/** Both engines must refuse. */
export const REFUSED = [
  ...expressions(String.raw`
missing.x ; missing + 1 ; missing() ; missing | int ; missing < 1 ; missing | tojson ; 1 / 0 ; 'a' + 1 ; 1 + 1 ~ 2 ; l + (1,) ; 'a' < 1 ; n | length ; 1 in s ; {[]: 1}
'%s %s' % 1 ; '%s' % (1, 2) ; '%d' % 'a' ; '{}'.format() ; ','.join(l) ; l | map('int') | length ; l | select | last ; l.index(9) ; [1, 'a'] | sort ; s | trim(1, 2)
n | to_json ; n is match('a') ; n === 7 ; r/a/ ; 'a ; (1 ; 1 + ; a b ; $ ; '\x4' ; 010 ; range.constructor('return 1')()
`),
  ...lines(String.raw`
{% for x in nothing %}{% endfor %}
{% for a, b in l %}{% endfor %}
{% set d.x = 1 %}
{% macro m(a) %}{% endmacro %}{{ m(1, 2) }}
{% macro m(a) %}{% endmacro %}{{ m(b=2) }}
{% include 'no.j2' %}
{% from 'macros.j2' import _own %}
{% from 'macros.j2' import 1 %}
{% if 1 %}{% elseif 2 %}{% endif %}
{% if 1 %}
{% for x in l %}{% endif %}
{% for x in l %}{% break %}{% endfor %}
{% do l.append(1) %}
{% switch n %}{% case 1 %}{% endswitch %}
{% raw %}a
{# open
{{ n
{%
`),
]

/** Jinja2 with PyYAML must give the same value as we do. */
export const READ_AS_YAML = [
  ...lines(String.raw`
{a: {{ n }}, b: {{ yes }}, c: {{ f }}, d: {{ digits }}, e: "{{ digits }}", f: {{ nothing }}, g: {{ word }}}
default: {{ groups["CLUSTER"] }}
a: {{ hosts }}
a: {{ secret }}
a: "{{ groups['CLUSTER'] }} and {{ [url] }}"
a: {{ d.missing }}
a: "{{ d.missing }}"
a: {{ empty }}
a: "{{ empty }}"
a: x {{ empty }}
a: 80{{ empty }}
a: {{ url }}/{{ n }}
a: [{{ names | join(', ') }}]
a: {{ hosts | tojson }}
a: {{ text | tojson }}
a: '{{ {"k": text, "url": url} | tojson }}'
a: {{ [url, "it's"] }}
a: {{ [url] | string | replace("'", '"') }}
a: '{{ (word ~ "'s") | replace("'", "''") }}'
a: "{{ '{{' }} ansible_host }}:{{ url }}"
a: {{ ('{{ ansible_host }}:' ~ url) | tojson }}
{{ url }}: {{ '[1, {b: 2}]' }}
`),
  'a: |\n  {{ text | indent(2) }}\nb: 1',
  'a: >-\n  {{ text | indent(2) }}\nb: 1',
  'a: |\n  {{ {"k": odd} | tojson(indent=2) | indent(2) }}\n',
  'a: 1\n{{ empty }}\nb: 2',
  '{% macro step(h) %}\n- name: {{ h.name }}\n  url: {{ url }}\n{% endmacro %}steps:{% for h in hosts %}{{ step(h) | indent(2) }}{% endfor %}',
  '{% set block %}\nb: {{ url }}\nc: [1]\n{% endset %}a:{{ block | indent(2) }}',
]
