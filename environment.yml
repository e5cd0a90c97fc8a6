# In a clone: conda env create -f environment.yml
# conda-forge gives Python, a small build of torch, and what torch shares its maths libraries with.
# pip gives the rest, in the versions that pyproject.toml asks for.
name: t2s-lab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.14
  - pytorch-cpu  # with an NVIDIA GPU, write pytorch-gpu
  - numpy
  - scipy
  - nbval  # runs the lessons as tests: pytest --nbval-lax notebooks/00_quickstart.ipynb
  - pip
  - pip:
      - -e .
