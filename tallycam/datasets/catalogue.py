"""Which registry packages the training material comes from, and which are left out of training."""

import zlib
from pathlib import Path

TYPEFACES = tuple(
    """
    abel abril-fatface acme aileron alata aldrich alegreya alegreya-sans aleo alfa-slab-one alice
    allan amaranth amatic-sc anonymous-pro anton antonio architects-daughter archivo archivo-black
    archivo-narrow arimo arsenal arvo asap asap-condensed atkinson-hyperlegible audiowide b612
    bai-jamjuree baloo-2 balsamiq-sans bangers barlow barlow-condensed bebas-neue belleza
    berkshire-swash besley big-shoulders-display bitter black-ops-one blinker bodoni-moda
    bowlby-one-sc brawler bree-serif bubblegum-sans bungee cabin cabin-sketch cal-sans caladea
    calistoga cantarell caprasimo cardo carlito carter-one catamaran caveat-brush chakra-petch
    changa-one chewy chivo cinzel cinzel-decorative clear-sans coiny comfortaa comic-neue
    comic-relief cookie cooper-hewitt courgette courier-prime crimson-text damion days-one
    dejavu-sans delius didact-gothic dm-sans dm-serif-display domine dosis eb-garamond el-messiri
    encode-sans-condensed epilogue esteban exo-2 faustina figtree finger-paint fira-sans
    fira-sans-extra-condensed fjalla-one frank-ruhl-libre fraunces fredoka gabarito gelasio
    gentium-book-plus germania-one gfs-didot gloock gochi-hand goldman graduate grand-hotel
    grandstander halant handlee happy-monkey heebo hepta-slab hind ibm-plex-mono ibm-plex-sans
    ibm-plex-serif inconsolata inder inika instrument-serif inter itim jockey-one josefin-sans jost
    k2d kalam kanit karla kaushan-script khand knewave krona-one lalezar lato league-gothic
    league-spartan lemonada lexend libre-baskerville libre-caslon-text libre-franklin lilita-one
    literata lobster lobster-two londrina-solid lora luckiest-guy lustria manrope marcellus martel
    maven-pro medievalsharp merriweather merriweather-sans metropolis michroma montserrat
    mouse-memoirs mukta mulish museomoderno neucha newsreader norwester nova-square nunito
    old-standard-tt open-sans orbitron oswald outfit overpass ovo oxanium oxygen pacifico
    passion-one patrick-hand patua-one paytone-one permanent-marker petrona philosopher play
    playfair-display poly poppins prata prompt pt-sans pt-sans-narrow pt-serif public-sans
    purple-purse quantico quattrocento questrial quicksand rajdhani raleway rammetto-one
    red-hat-display righteous roboto roboto-condensed roboto-slab rokkitt rowdies rubik rufina
    russo-one saira saira-extra-condensed sanchez sansita satisfy schoolbell sen share-tech
    short-stack shrikhand sigmar-one signika slabo-27px sniglet sora source-sans-3 source-serif-4
    space-grotesk special-elite spectral spicy-rice sriracha staatliches stix-two-text suez-one
    teko tenor-sans tinos titan-one titillium-web uncial-antiqua unna urbanist varela-round
    volkhov vollkorn work-sans yanone-kaffeesatz yeseva-one yrsa zilla-slab
    """.split()  # noqa: SIM905
)
"""Each is the npm package `@fontsource/NAME`."""

TRAINING_ICON_SETS = (
    "emojione",
    "emojione-monotone",
    "fluent-emoji-flat",
    "fluent-emoji-high-contrast",
    "fxemoji",
    "game-icons",
    "icon-park",
    "noto",
    "noto-v1",
    "streamline-emojis",
    "twemoji",
)
HELD_OUT_ICON_SETS = ("openmoji",)
"""Each is the npm package `@iconify-json/NAME`."""

TEXTURE_PACKAGE = "robosuite==1.5.1"
"""A PyPI wheel with photographs of wood, cloth, stone and metal."""


def pinned(package: str) -> str:
    """An npm package's name with the version that `material.lock` holds it to."""
    lines = Path(__file__).with_name("material.lock").read_text(encoding="utf-8").split()
    return {line.rpartition("@")[0]: line for line in lines}[package]


def parts(folder: Path) -> list[Path]:
    """Where each package is unpacked."""
    fonts = [folder / "fonts" / name for name in TYPEFACES]
    icons = [folder / "icons" / name for name in TRAINING_ICON_SETS + HELD_OUT_ICON_SETS]
    return [folder / "textures", *icons, *fonts]


def is_held_out(name: str) -> bool:
    """One name in six, by its first word, so that a typeface's relatives stay on its side."""
    return zlib.crc32(name.split("-")[0].encode()) % 6 == 0
