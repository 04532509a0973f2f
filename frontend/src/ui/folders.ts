/** The files in folders that are dropped or chosen. Each is named by its path. */

export async function dropped(transfer: DataTransfer | null): Promise<File[]> {
  // The browser empties the transfer as soon as the drop has been handled.
  const items = [...(transfer?.items ?? [])].map((item) => ({
    entry: item.webkitGetAsEntry(),
    file: item.getAsFile(),
  }));
  const found = items.map(({ entry, file }) =>
    entry?.isDirectory ? filesIn(entry) : (file ?? []),
  );
  return (await Promise.all(found)).flat();
}

export function chooseFolder(onfiles: (files: File[]) => unknown) {
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    webkitdirectory: true,
  });
  input.onchange = () => {
    const files = [...(input.files ?? [])].map((file) => named(file, file.webkitRelativePath));
    onfiles(files.filter(({ name }) => !name.includes("/.")).sort(byName));
  };
  input.click();
}

async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
    return [named(file, entry.fullPath.slice(1))];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  // A folder is listed a hundred entries at a time.
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (!some.length) return files.sort(byName);
    const visible = some.filter(({ name }) => !name.startsWith("."));
    files.push(...(await Promise.all(visible.map(filesIn))).flat());
  }
}

const named = (file: File, path: string) => new File([file], path || file.name);
const byName = (a: File, b: File) => a.name.localeCompare(b.name, "en", { numeric: true });
