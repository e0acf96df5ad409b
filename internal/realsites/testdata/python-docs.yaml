# Navigation and look-up tasks on Debian's python3.11-doc. They were written
# before the policy, and are not edited to suit it. The agent gets `task` alone;
# `url` and `answer` are what the test then expects to find in each.
version: 1
tasks:
  - task: Click Tutorial, then click Data Structures.
    url: /tutorial/datastructures.html
  - task: Open the Library Reference and then open Built-in Functions
    url: /library/functions.html
  - task: |
      1. Open the Language Reference
      2. Click "Lexical analysis"
      3. Go to the next page
    url: /reference/datamodel.html
  - task: Go to the glossary
    url: /glossary.html
  - task: Go to the page about regular expression operations
    url: /library/re.html
  - task: Find the page about sorting
    url: /howto/sorting.html
  - task: Take me to the documentation for the json module
    url: /library/json.html
  - task: go to the page about using Python on a Mac
    url: /using/mac.html
  - task: Navigate to the page on reading and writing CSV files
    url: /library/csv.html
  - task: I want to see what's new in Python 3.11
    url: /whatsnew/3.11.html
  - task: Search for dataclasses
    url: /search.html?q=dataclasses
  - task: Search for "zoneinfo" and open the first result
    url: /library/zoneinfo.html
  - task: Type heapq into the quick search box, press Enter, then click the link "heapq — Heap queue algorithm"
    url: /library/heapq.html
  - task: Open the Global Module Index and click pathlib
    url: /library/pathlib.html
  - task: Open the General Index, choose "Full index on one page", and click namedtuple()
    url: /library/collections.html#collections.namedtuple
  - start: /genindex-all.html
    task: Click on ZeroDivisionError
    url: /library/exceptions.html#ZeroDivisionError
  - task: Open the FAQs, open the Programming FAQ, go back, and open the Design and History FAQ
    url: /faq/design.html
  - start: /library/asyncio.html
    task: Follow the link to the high-level API index
    url: /library/asyncio-api-index.html
  - start: /library/textwrap.html
    task: What is the source code file of this module?
    answer: Lib/textwrap.py
  - start: /library/stdtypes.html
    task: Read the table of comparison operations
    answer: strictly less than
