"""The story: three Acts, secret agendas, and changes of side."""
