name: gpuwhy
arch: ${ARCH}
version: ${PACKAGE_VERSION}
section: utils
maintainer: The gpuwhy authors
description: Finds out why CUDA, or CUDA with OpenGL, fails on a machine
license: MIT
contents:
  - {src: dist/stage/gpuwhy, dst: /usr/bin/gpuwhy}
  - {src: dist/stage/usr/share/man/man1/gpuwhy.1, dst: /usr/share/man/man1/gpuwhy.1}
  - {src: dist/stage/usr/share/bash-completion/completions/gpuwhy, dst: /usr/share/bash-completion/completions/gpuwhy}
  - {src: dist/stage/usr/share/fish/vendor_completions.d/gpuwhy.fish, dst: /usr/share/fish/vendor_completions.d/gpuwhy.fish}
  - {src: dist/stage/usr/share/zsh/site-functions/_gpuwhy, dst: /usr/share/zsh/vendor-completions/_gpuwhy, packager: deb}
  - {src: dist/stage/usr/share/zsh/site-functions/_gpuwhy, dst: /usr/share/zsh/site-functions/_gpuwhy, packager: rpm}
  - {src: LICENSE, dst: /usr/share/doc/gpuwhy/copyright}
