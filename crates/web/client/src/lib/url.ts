import { useLayoutEffect, useRef } from 'preact/hooks';
import { navigate, useSearch } from 'wouter-preact/use-browser-location';

/** `path` with those of the parameters that are not empty. */
export function withQuery(path: string, parameters: Record<string, string>): string {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value));
  return query.toString() ? `${path}?${query}` : path;
}

/** A parameter of the URL's query, decoded once; empty if absent. */
export function useQueryParameter(name: string): string {
  return new URLSearchParams(useSearch()).get(name) ?? '';
}

/** Replaces the URL with one that names what the server chose. */
export type Rename = (id: string, address: string) => void;

/** Calls `open` whenever it or the URL's `id` changes, unless `open` itself wrote that id. */
export function useOpened(id: string, open: (rename: Rename) => void): void {
  const written = useRef('');
  useLayoutEffect(() => {
    if (id && id === written.current) return;
    written.current = '';
    open((chosen, address) => {
      written.current = chosen;
      navigate(address, { replace: true });
    });
  }, [id, open]);
}
