"""Make a zip that is the same, byte for byte, whenever its files are."""

import io
import zipfile


def zipped(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            info = zipfile.ZipInfo(name)  # dated 1980, not now
            info.create_system, info.external_attr = 3, 0o100644 << 16  # on Windows too
            archive.writestr(info, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
