"""Packs the add-on and a wheel of pcg into a zip that Blender installs."""

import argparse
import re
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

SOURCES = Path(__file__).with_name("add_on")
WHEEL_NAME = re.compile(r"pcg-(?P<version>[^-]+)-cp\d+-abi3-(?P<platform>.+)\.whl")
# Blender's name for each platform, by a pattern of the wheel's.
PLATFORMS = {
    "linux-x64": "linux.*x86_64",
    "linux-arm64": "linux.*aarch64",
    "macos-x64": "macosx.*(x86_64|universal2)",
    "macos-arm64": "macosx.*(arm64|universal2)",
    "windows-x64": "win_amd64",
    "windows-arm64": "win_arm64",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wheel", type=Path, help="as `pip wheel` writes it")
    parser.add_argument("--out", type=Path, default=Path("out/pcg-blender.zip"))
    options = parser.parse_args()
    wheel: Path = options.wheel
    name = WHEEL_NAME.fullmatch(wheel.name)
    if not (name and wheel.is_file()):
        parser.error(f"{wheel} is not a wheel of pcg; `pip wheel ./crates/pcg-py` makes one")
    platforms = [it for it, pattern in PLATFORMS.items() if re.search(pattern, name["platform"])]
    if not platforms:
        parser.error(f"Blender does not run on {name['platform']}")

    manifest = (SOURCES / "blender_manifest.toml").read_text()
    built = f'version = "{name["version"]}"\nplatforms = {platforms}\n'
    built += f'wheels = ["./wheels/{wheel.name}"]\n'
    options.out.parent.mkdir(parents=True, exist_ok=True)
    with ZipFile(options.out, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("blender_manifest.toml", built + manifest)
        archive.write(wheel, f"wheels/{wheel.name}")
        for source in sorted(SOURCES.glob("*.py")):
            archive.write(source, source.name)
    print(options.out)


if __name__ == "__main__":
    main()
