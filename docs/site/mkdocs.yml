# ./dev site runs build.py, and then MkDocs on what that has gathered.
site_name: Tarn
site_description: Real-time water in C
docs_dir: ../../build/manual
site_dir: ../../build/site
use_directory_urls: false
strict: true
theme:
  name: material
  font: false
  palette: { primary: blue grey }
  features: [navigation.sections, search.highlight]
markdown_extensions: [tables, pymdownx.highlight, pymdownx.superfences, { toc: { permalink: true } }]
extra_css: [live.css]
extra_javascript: [live.js]
nav:
  - index.md
  - first-hour.md
  - Play: play/index.html
  - How it works: [theory/grid.md, theory/pool.md, theory/particles.md, theory/ocean.md, theory/flow.md, theory/world.md]
  - In your program: [library.md, api/index.md, javascript.md, godot.md, python.md, options.md, boats.md, drawing.md]
  - Scenes: [mesh.md, picture.md, lake.md, tank.md, pool.md, coast.md, ocean.md, river.md, shore.md]
  - The viewer: [scripts.md, panel.md, web.md, exports.md, shaping.md, maps.md, models.md, vehicles.md, realistic.md, stereo.md, reference.md]
  - About: [validation.md, performance.md, platforms.md, architecture.md, source/CHANGELOG.md, credits.md]
