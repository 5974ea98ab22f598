import { copyFileSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Refusal } from '../../../../shared/problem.ts'
import { INSTALL_FOLDER, isAtLeast, topFolder, type Metadata } from '../model.ts'
import { runProgram } from './programs.ts'

const SCRIPTLETS = { pre: 'pre_install.sh', post: 'post_install.sh', preun: 'uninstall.sh' }

/** The files go in as they are: nothing is stripped, compiled or made a dependency. */
const MACROS = ['__os_install_post %{nil}', '_binaries_in_noarch_packages_terminate_build 0', '_build_id_links none']

/** rpmbuild would expand a macro in the author's text, and a macro can run a command. */
function literal(text: string): string {
  return text.replaceAll('%', '%%')
}

function oneLine(text: string): string {
  return literal(text.replace(/\s+/g, ' ').trim())
}

function scriptlets(source: string, { packageVersion }: Metadata): string[] {
  return Object.entries(isAtLeast(packageVersion, '3.0.0') ? SCRIPTLETS : {})
    .filter(([, file]) => existsSync(join(source, file)))
    .map(([section, file]) => `%${section}\n${literal(readFileSync(join(source, file), 'utf8'))}`)
}

function specOf(source: string, metadata: Metadata): string {
  const installed = `${INSTALL_FOLDER}/${topFolder(metadata)}`
  const tags = {
    Name: topFolder(metadata),
    Version: metadata.version,
    Release: metadata.buildVersion,
    Summary: metadata.title.trim() || metadata.name,
    License: metadata.licenses.join(' and ').trim() || 'Unspecified',
    Vendor: metadata.authors.join(', '),
    URL: encodeURI(metadata.homepage),
    BuildArch: 'noarch',
    AutoReqProv: 'no',
  }
  return [
    ...MACROS.map((macro) => `%define ${macro}`),
    ...Object.entries(tags).flatMap(([tag, text]) => (text.trim() ? `${tag}: ${oneLine(text)}` : [])),
    `%description\n${oneLine(metadata.description).replace(/^%/, '- %')}`,
    `%install\nmkdir -p "$RPM_BUILD_ROOT${installed}"\ncp -a "$PLUGIN_SOURCE/." "$RPM_BUILD_ROOT${installed}"`,
    ...scriptlets(source, metadata),
    `%files\n%defattr(-,root,root,-)\n${installed}\n`,
  ].join('\n')
}

/** Packs `source` into `folder`, and returns the name of the file. */
export async function packRpm(source: string, folder: string, metadata: Metadata): Promise<string> {
  const { version, buildVersion } = metadata
  if (!/^\w+\.[\w.+~]+$/.test(version) || !/^[\w.+~]+$/.test(buildVersion)) {
    const message = 'An RPM needs a version such as 1.0.0, and neither it nor build_version may hold "-".'
    throw new Refusal('invalid', 'Validation failed.', [{ file: 'metadata.yaml', field: 'version', message }])
  }
  const name = `${topFolder(metadata)}-${version}-${buildVersion}.noarch.rpm`
  // rpmbuild cannot work below a path with spaces, which the plugin's own may have.
  const top = mkdtempSync(join(tmpdir(), 'windlass-rpm-'))
  try {
    writeFileSync(join(top, 'plugin.spec'), specOf(source, metadata))
    const places = [`_topdir ${top}`, `_rpmdir ${top}`, `_tmppath ${top}`, `_dbpath ${top}`, `_rpmfilename ${name}`]
    await runProgram(
      ['rpmbuild', '-bb', '--nodeps', ...places.flatMap((place) => ['--define', place]), 'plugin.spec'],
      { cwd: top, env: { PLUGIN_SOURCE: source } },
      `Package version ${metadata.packageVersion} is built as an RPM: install the package rpm (rpm-build on Red Hat). Windlass can also load the plugin's folder as it is.`,
    )
    copyFileSync(join(top, name), join(folder, name))
    return name
  } finally {
    rmSync(top, { recursive: true, force: true })
  }
}
