"""The frame around every lab: menu, steps, glossary and the page itself."""
