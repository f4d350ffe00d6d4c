/** Hands the player a file. */
export function save(fileName: string, parts: BlobPart[]): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  link.download = fileName;
  link.click();
  // Some browsers read the address only after the player has said where to save.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
