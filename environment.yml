name: rocpr
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - chardet>=7.2
  - defusedxml>=0.7
  - fonttools>=4.50
  - ipykernel>=6.29
  - ipython>=8.20
  - ipywidgets>=8.1
  - jupyterlab>=4.2
  - matplotlib-base>=3.10
  - mistune>=3
  - nbclient>=0.10
  - numpy>=2.0
  - openpyxl>=3.1
  - pillow>=10.1
  - polib>=1.2
  - scikit-learn>=1.6
  - tqdm>=4.66
  - traitlets>=5.14
  # for the tests
  - hypothesis>=6.100
  - markdown-it-py>=3
  - nbval>=0.11
  - pandas>=2.2
  - pytest>=8
  - pytest-xdist>=3.5
  # rocpr itself, from this folder, with text2qti
  - pip
  - pip:
      - --editable .[canvas]
