// Debian's Wine 10, relocated so that it runs from the tools directory on an older Debian too.

import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import { extractDebianPackages, getCachedDirectory } from '../tools.ts'

const PACKAGES = [
  ...['wine', 'wine64', 'libwine', 'libz-mingw-w64'],
  ...['libc6', 'libgcc-s1', 'libunwind8', 'liblzma5', 'patchelf'],
]
/** Wine prints no diagnostics, and downloads neither Mono nor Gecko. */
const SETTINGS = { WINEDEBUG: '-all', WINEDLLOVERRIDES: 'mscoree,mshtml=' }

function relocateWine(root: string): void {
  const libraries = `${root}/usr/lib/x86_64-linux-gnu`
  const loader = `${libraries}/ld-linux-x86-64.so.2`
  const patchelf = ['--library-path', libraries, `${root}/usr/bin/patchelf`]
  const flags = ['--set-interpreter', loader, '--force-rpath', '--set-rpath', libraries]
  const programs = ['wine64', 'wineserver64'].map((name) => `${root}/usr/lib/wine/${name}`)
  execFileSync(loader, [...patchelf, ...flags, ...programs])
  // Debian's `wineserver` is a script that starts the system's server.
  fs.copyFileSync(`${root}/usr/lib/wine/wineserver64`, `${root}/usr/lib/wine/wineserver`)
  // libwine's installation script does this, which marks the library as part of Wine.
  const zlib = fs.readFileSync(`${root}/usr/x86_64-w64-mingw32/lib/zlib1.dll`)
  zlib.fill(0, 64, 96).write('Wine builtin DLL', 64)
  fs.writeFileSync(`${libraries}/wine/x86_64-windows/zlib1.dll`, zlib)
}

/** Returns Wine's launcher, and the environment in which it reports Windows 10. */
export function installWine(): { executable: string; env: NodeJS.ProcessEnv } {
  const root = extractDebianPackages(PACKAGES)
  const executable = `${root}/usr/lib/wine/wine64`
  const prefix = getCachedDirectory('wine-prefix', (staging) => {
    relocateWine(root)
    const env = { ...process.env, ...SETTINGS, WINEPREFIX: staging }
    execFileSync(executable, ['winecfg', '-v', 'win10'], { env, stdio: 'ignore' })
    execFileSync(`${root}/usr/lib/wine/wineserver`, ['--wait'], { env, stdio: 'ignore' })
  })
  // Wine converts file names with the locale's charset.
  return { executable, env: { ...SETTINGS, WINEPREFIX: prefix, LC_ALL: 'C.UTF-8' } }
}
