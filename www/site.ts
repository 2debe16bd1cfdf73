// Where this script came from, which is where the rest of the site is. Any folder may import this file.

import release from 'virtual:release';

const script = globalThis.document?.currentScript as HTMLScriptElement | null | undefined;
const source = script?.src ?? '';

/** What lets a further script past the page's content security policy. */
const scriptNonce = script?.nonce ?? '';

/** Unknown for a script that is inline, or part of someone else's bundle. */
export const scriptFolder = /^(.*\/)(?:plyground|lab)\.js(?:\?.*)?$/.exec(source)?.[1];

/** An inline script may name the folder of the files that it loads. */
const filesFolder = scriptFolder ?? script?.dataset.files;

/**
 * What another script of the site leaves on its own element, or nothing if it cannot be loaded. It is a classic script,
 * since `fetch` and `import()` fail from disk.
 */
export function loadScript<Given>(path: string): Promise<Given | undefined> {
  const added: HTMLScriptElement & { plyground?: Given } = document.createElement('script');
  return new Promise<Given | undefined>((resolve) => {
    if (!filesFolder) return resolve(undefined);
    for (const type of ['load', 'error']) added.addEventListener(type, () => resolve(added.plyground));
    added.src = filesFolder + path;
    added.nonce = scriptNonce;
    document.head.append(added);
  }).finally(() => added.remove());
}

/** The same for a file that all releases share, which lies above a release's own folder. */
export const loadFromSite = <Given>(path: string): Promise<Given | undefined> =>
  loadScript(scriptFolder?.endsWith(`/${RELEASE_FOLDER}`) ? `../../${path}` : path);

/** The folder of this release's embed files, within the site. */
export const RELEASE_FOLDER = `v/${release.version}/`;

/** The site's address, if the build was told it. */
export const publicAddress = release.publicAddress || undefined;

/** The lab that was published with this script. */
export function labAddress(): string | undefined {
  const root = scriptFolder?.replace(/v\/\d[^/]*\/$/, '');
  return publicAddress ?? (root?.startsWith('file:') ? `${root}index.html` : root);
}
